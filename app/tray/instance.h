/* One tray for each data folder. It takes the messages of engine/session/tray-link.h. */
#pragma once

#include <glib.h>

/* Sets `first`. If it is FALSE, another tray runs; with `raise`, that one shows its window. */
gboolean ms_instance_claim(gboolean raise, gboolean *first, GError **error);

void ms_instance_release(void);
