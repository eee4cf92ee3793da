/* The published plugins. A release is never changed or removed. */
#pragma once

#include "folder.h"

/* Checks an upload, {domain, plugin}, and signs and stores it as the domain's next version, unless
 * it equals the newest. `identity` is {publisher, source}. Returns the signed claims once they are
 * on disk. A domain that is not theirs is "domain_held"; a bad upload is MS_ERROR_USAGE. */
MsJson *ms_catalogue_publish(MsFolder *folder, const MsJson *identity, const GString *upload,
                             GError **error);

/* A release as it is served; the newest if `version` is 0. The reason may be "not_found". */
char *ms_catalogue_release(MsFolder *folder, const char *domain, int version, GError **error);

/* {plugins, next}: up to `limit` entries that match `query`, from the first domain beyond `after`.
 * "next" is the `after` of the following page, or null. */
MsJson *ms_catalogue_list(MsFolder *folder, const char *query, const char *after, int limit,
                          GError **error);

/* Writes the public routes as files under `target`. Returns {plugins}, their number.
 * A target that holds the registry's folder is "holds_key". */
MsJson *ms_catalogue_export(MsFolder *folder, const char *target, GError **error);
