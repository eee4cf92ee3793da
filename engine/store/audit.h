/* The audit log: every grant change, every login that came or went, and every write. */
#pragma once

#include "store/store.h"

/* `profile` is NULL for a throwaway browser. The detail must hold no secret. */
gboolean ms_audit_record(MsStore *store, GError **error, const char *profile, const char *domain,
                         const char *action, const char *detail_format, ...) G_GNUC_PRINTF(6, 7);

/* The newest `limit` entries, newest first, as [{time, profile, domain, action, detail}]. A NULL
 * `profile` or `domain` matches all. */
MsJson *ms_audit_list(MsStore *store, const char *profile, const char *domain, int limit,
                      GError **error);
