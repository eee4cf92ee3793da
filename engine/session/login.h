/* Signing in to a site in a profile's browser, and out again. `error` must not be NULL. */
#pragma once

#include "bridge/import.h"
#include "browser/managed.h"
#include "session/hydrate.h"

/* Shows `options->url` in the profile's browser, with no debugging channel, until the person says
 * that they are done or closes the window. Leaves the profile stopped, with its cookies on disk. */
gboolean ms_login_show_window(MsProfile *profile, const MsManagedOptions *options,
                              const MsHost *host, GError **error);

/* Makes the site's cookies in the browser its snapshot. Returns what ms_import does. */
MsJson *ms_login_save(const MsLiveProfile *live, const MsScope *scope, MsImportSource source,
                      GError **error);

/* Removes the site's snapshot, grants and armed bridges. The browser is not needed for that. */
gboolean ms_logout_records(MsStore *store, const MsProfile *profile, const char *domain,
                           GError **error);

/* Removes the site's cookies and stored data from the browser, and from its files. Sets `count` to
 * the cookies that there were. */
gboolean ms_logout_browser(const MsLiveProfile *live, const MsScope *scope, guint *count,
                           GError **error);
