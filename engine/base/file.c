#include "base/file.h"

#include "base/error.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FILE, fclose)

static gboolean fail_errno(GError **error, const char *reason, const char *verb, const char *path)
{
    return ms_fail(error, MS_ERROR_FAILED, reason, "cannot %s %s: %s", verb, path,
                   g_strerror(errno));
}

GString *ms_file_read(const char *path, gsize limit, GError **error)
{
    g_autoptr(FILE) file = g_fopen(path, "rbe");
    if (!file) {
        fail_errno(error, errno == ENOENT ? "not_found" : "unreadable", "read", path);
        return NULL;
    }

    /* Not g_file_get_contents, which has no limit, and a pipe has no size to check first. */
    g_autoptr(GString) text = g_string_new(NULL);
    char block[16384];
    while (text->len <= limit && !feof(file) && !ferror(file))
        g_string_append_len(text, block, (gssize)fread(block, 1, sizeof block, file));

    if (ferror(file))
        fail_errno(error, "unreadable", "read", path);
    else if (text->len > limit)
        ms_error_set(error, MS_ERROR_FAILED, "too_large", "%s is larger than the limit of %g MiB",
                     path, (double)limit / MS_MIB);
    else
        return g_steal_pointer(&text);
    return NULL;
}

static gboolean replace(const char *path, const void *data, gssize length,
                        GFileSetContentsFlags flags, int mode, GError **error)
{
    g_autoptr(GError) cause = NULL;
    if (g_file_set_contents_full(path, data, length, flags, mode, &cause))
        return TRUE;
    /* GLib's message names its temporary file, and ends in the system's words. */
    const char *words = g_strrstr(cause->message, ": ");
    return ms_fail(error, MS_ERROR_FAILED, "unwritable", "cannot write %s: %s", path,
                   words ? words + 2 : cause->message);
}

gboolean ms_file_store(const char *path, const void *data, gssize length, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    return ms_folder_ensure(folder, error) &&
           replace(path, data, length, G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE,
                   0600, error);
}

void ms_file_create_private(const char *path)
{
    int created = g_open(path, O_CREAT | O_EXCL | O_WRONLY, 0600);
    if (created >= 0)
        g_close(created, NULL);
}

static gboolean export_file(const char *path, const void *data, gsize length, int mode,
                            GError **error)
{
    /* A rename would replace a device, pipe or link, where the user means what is behind it. */
    gboolean special =
        g_file_test(path, G_FILE_TEST_IS_SYMLINK) ||
        (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR));
    if (!special)
        return replace(path, data, (gssize)length,
                       G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING, mode,
                       error);
    g_autoptr(FILE) file = g_fopen(path, "wbe");
    return (file && fwrite(data, 1, length, file) == length && fflush(file) == 0) ||
           fail_errno(error, "unwritable", "write", path);
}

gboolean ms_file_export(const char *path, const void *data, gsize length, GError **error)
{
    return export_file(path, data, length, 0666, error);
}

gboolean ms_file_export_private(const char *path, const void *data, gsize length, GError **error)
{
    return export_file(path, data, length, 0600, error);
}

gboolean ms_folder_ensure(const char *path, GError **error)
{
    return g_mkdir_with_parents(path, 0700) == 0 || fail_errno(error, "unwritable", "create", path);
}

GStrv ms_folder_list(const char *path)
{
    GPtrArray *names = g_ptr_array_new();
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));)
        g_ptr_array_add(names, g_strdup(name));
    g_ptr_array_sort(names, ms_text_compare_indirect);
    g_ptr_array_add(names, NULL);
    return (GStrv)g_ptr_array_free(names, FALSE);
}

gboolean ms_file_remove(const char *path, GError **error)
{
    if (g_remove(path) == 0 || errno == ENOENT)
        return TRUE;
    if (errno != ENOTEMPTY && errno != EEXIST)
        return fail_errno(error, "unwritable", "remove", path);

    g_auto(GStrv) names = ms_folder_list(path);
    for (char **name = names; *name; name++) {
        g_autofree char *child = g_build_filename(path, *name, NULL);
        if (!ms_file_remove(child, error))
            return FALSE;
    }
    return g_rmdir(path) == 0 || errno == ENOENT || fail_errno(error, "unwritable", "remove", path);
}
