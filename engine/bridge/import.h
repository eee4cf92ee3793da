/* The one way in for a login, wherever its cookies come from. */
#pragma once

#include "cookie/scope.h"
#include "store/profile.h"

typedef enum {
    MS_IMPORT_LOGIN, /* the profile's jar, after the person signed in; grants read */
    MS_IMPORT_SYNC,  /* the extension; grants read */
    MS_IMPORT_SAVE,  /* the profile's jar */
    MS_IMPORT_FILE,
} MsImportSource;

/* Reduces `cookies` to the site's, checks each, and makes them its snapshot. Call it in a
 * transaction. Returns {profile, domain, cookies, other_sites, expired, granted}.
 *
 * Cookies that amount to no login are MS_ERROR_LOGIN, "signed_out", and nothing is written. */
MsJson *ms_import(MsStore *store, const MsProfile *profile, const MsScope *scope,
                  GPtrArray *cookies, MsImportSource source, GError **error);

/* The same, in a transaction of its own. */
MsJson *ms_import_alone(MsStore *store, const MsProfile *profile, const MsScope *scope,
                        GPtrArray *cookies, MsImportSource source, GError **error);
