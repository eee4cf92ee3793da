/* Lets the main loop wait for what the engine's os/ layer can poll. */
#pragma once

#include <glib.h>

/* Calls `ready` whenever `source` is, until it returns G_SOURCE_REMOVE. Returns the source's id. */
guint ms_source_add(GPollFD source, GSourceFunc ready, gpointer data);
