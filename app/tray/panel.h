/* The tray's presence on the desktop: the icon where there is a tray, and the window where there is
 * none, so that there is always something to click. */
#pragma once

#include <glib.h>

/* Shows the icon as soon as the state is loaded. With `at_login`, the panel may still be starting,
 * and is given time. */
gboolean ms_panel_start(gboolean at_login, GError **error);
