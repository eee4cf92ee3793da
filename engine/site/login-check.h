/* Asking the site itself whether a sign-in worked, where its plugin names no login cookies. */
#pragma once

#include "base/host.h"
#include "store/profile.h"

/* Opens the site's front page in the profile, and fails with MS_ERROR_LOGIN at a login wall. Sets
 * `checked` if the page loaded and the plugin has a sign of a wall. `error` must not be NULL. */
gboolean ms_login_check_wall(const MsProfile *profile, const char *domain, const MsHost *host,
                             gboolean *checked, GError **error);
