/* What each platform supplies to os/library.c. */
#pragma once

#include <glib.h>

/* These give NULL on failure. A library is never closed. */
gpointer ms_library_open(const char *file);
gpointer ms_library_find(gpointer library, const char *name);

/* Explains the failure that has just happened. */
gboolean ms_library_fail(const char *file, GError **error);
