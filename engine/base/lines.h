/* A file that grows by whole lines, each handed to the system at once. Errors name the path. */
#pragma once

#include <glib.h>

typedef struct MsLines MsLines;

typedef enum {
    MS_LINES_REPLACE,
    MS_LINES_CREATE, /* fails if the file exists */
    MS_LINES_APPEND,
} MsLinesMode;

MsLines *ms_lines_open(const char *path, MsLinesMode mode, GError **error);
void ms_lines_close(MsLines *lines);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsLines, ms_lines_close)

/* Drops all but the first `size` bytes. */
gboolean ms_lines_cut(MsLines *lines, gint64 size, GError **error);

/* `text` ends in a line break. A failure leaves no part of it in the file. */
gboolean ms_lines_write(MsLines *lines, const GString *text, GError **error);
