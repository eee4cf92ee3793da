/* Whole files. Errors name the path. */
#pragma once

#include <glib.h>

#define MS_MIB ((gsize)1024 * 1024)

/* The reason of an error is "not_found", "too_large" (past `limit` bytes) or
 * "unreadable". */
GString *ms_file_read(const char *path, gsize limit, GError **error);

/* For what MonoSurf stores: owner-only, in an owner-only folder made on demand, and after a crash
 * either whole and old or whole and new. `length` may be -1. */
gboolean ms_file_store(const char *path, const void *data, gssize length, GError **error);

/* Makes an empty owner-only file, unless `path` exists. A failure shows when it is next opened. */
void ms_file_create_private(const char *path);

/* For what the user asked for, such as a screenshot: replaces `path` in one step. */
gboolean ms_file_export(const char *path, const void *data, gsize length, GError **error);

/* The same, but a new file is owner-only. */
gboolean ms_file_export_private(const char *path, const void *data, gsize length, GError **error);

gboolean ms_folder_ensure(const char *path, GError **error);

/* The names in a folder, sorted; none if it cannot be read. */
GStrv ms_folder_list(const char *path);

/* Removes a file or a whole folder, never following a link. A missing one is no error. */
gboolean ms_file_remove(const char *path, GError **error);
