/* Starting the tray when the person logs in to their desktop. */
#pragma once

#include <glib.h>

gboolean ms_autostart_is_enabled(void);

/* `argv` is the program and its arguments. It starts with this process's MONOSURF_HOME. */
gboolean ms_autostart_enable(const char *const *argv, GError **error);

gboolean ms_autostart_disable(GError **error);
