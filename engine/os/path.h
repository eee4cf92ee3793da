/* What the text of a path does not tell. */
#pragma once

#include <glib.h>

/* Whether both exist and are one file or folder, which can have many spellings. */
gboolean ms_path_is_same(const char *path, const char *other);

/* Whether its last part leads elsewhere: a symbolic link, or on Windows a junction. */
gboolean ms_path_is_link(const char *path);
