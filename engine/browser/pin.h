/* A profile's cookies can be read only by the kind of browser, the signer and the cookie store that
 * wrote them. The first launch pins the three, and every later one is held to them. */
#pragma once

#include "browser/discovery.h"
#include "store/profile.h"

/* The browser that `choice` names (as for ms_browser_choose); with none, the profile's own. Fails
 * with "browser_changed" if it is not what was pinned, unless `allow_change`. */
MsBrowser *ms_pin_choose_browser(const MsProfile *profile, const char *choice, gboolean headed,
                                 gboolean allow_change, GError **error);

/* Settles the cookie store in the same way, and writes the whole pin into `profile`, unsaved. */
gboolean ms_pin_apply(MsProfile *profile, const MsBrowser *browser, gboolean allow_change,
                      GError **error);
