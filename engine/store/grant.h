/* Grants: what the person has allowed commands to do on a site, in a profile. The default is
 * nothing. Changes are logged too, so make them in a transaction. */
#pragma once

#include "store/profile.h"

typedef enum {
    MS_ACCESS_READ,
    MS_ACCESS_WRITE, /* includes read */
} MsAccess;

typedef struct {
    const char *domain;
    MsAccess access;
    const char *const *origins;  /* the further hosts that the person was shown */
    const char *plugin_checksum; /* a write grant lapses when this changes; NULL with no plugin */
    double seconds;              /* 0 for no expiry */
    const char *occasion;        /* for the log, such as "at login" */
} MsGrant;

/* Replaces the site's grant of the same access. */
gboolean ms_grant_give(MsStore *store, const MsProfile *profile, const MsGrant *grant,
                       GError **error);

/* Removes the grants that allow `access`. `count` may be NULL. */
gboolean ms_grant_revoke(MsStore *store, const MsProfile *profile, const char *domain,
                         MsAccess access, guint *count, GError **error);

/* Returns the origins of the grant that allows `access`. Otherwise it is MS_ERROR_REFUSED, with the
 * reason "no_grant", "grant_expired" or "grant_lapsed". */
GStrv ms_grant_check(MsStore *store, const MsProfile *profile, const char *domain, MsAccess access,
                     const char *plugin_checksum, GError **error);

/* Sets `origins` to those of the site's latest grant, expired or not, or to NULL with none. */
gboolean ms_grant_find_origins(MsStore *store, const MsProfile *profile, const char *domain,
                               GStrv *origins, GError **error);

/* [{profile, domain, access, state, granted, expires, origins, plugin_checksum}], where the state
 * is "active" or "expired". A NULL `profile` or `domain` matches all. */
MsJson *ms_grant_list(MsStore *store, const MsProfile *profile, const char *domain, GError **error);
