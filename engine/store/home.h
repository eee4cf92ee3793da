/* The data folder: $MONOSURF_HOME, or Monolex/monosurf in the platform's data directory. */
#pragma once

#include <glib.h>

/* The absolute path of something in the data folder; with just NULL, of the folder itself. */
char *ms_home_path(const char *first, ...) G_GNUC_NULL_TERMINATED;

/* Whether it is the folder that a program with no $MONOSURF_HOME would use. */
gboolean ms_home_is_default(void);

/* Creates the data folder if need be, and makes sure that it is for its owner only. */
gboolean ms_home_ensure(GError **error);
