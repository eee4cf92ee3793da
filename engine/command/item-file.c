#include "command/item-file.h"

#include "base/error.h"
#include "base/lines.h"
#include "os/lock.h"
#include "page/harvest/harvest.h"

struct MsItemFile {
    char *path;
    MsLines *lines;
    MsLock *lock;
    gboolean unended; /* its last item lacks the line break */
};

static gboolean begin(MsItemFile *file, MsLinesMode mode, GError **error)
{
    file->lines = ms_lines_open(file->path, mode, error);
    g_autoptr(GError) cause = NULL;
    if (file->lines)
        file->lock = ms_lock_acquire(file->path, NULL, 0, &cause);
    /* Not every file can be locked; only another holder is a reason to stop. */
    return ms_error_is(cause, "timeout") ? ms_fail(error, MS_ERROR_FAILED, "in_use",
                                                   "another harvest is writing to %s", file->path)
                                         : file->lines != NULL;
}

static gboolean has_fields(const MsJson *item, const MsJson *fields)
{
    ms_json_foreach(field, fields)
        if (!ms_json_get(item, ms_json_get_string(field, "name")))
            return FALSE;
    return ms_json_first(fields) ? ms_json_length(item) == ms_json_length(fields)
                                 : ms_json_get(item, "text") != NULL;
}

static gboolean fail_foreign(const MsItemFile *file, guint number, const char *fault,
                             GError **error)
{
    ms_error_set(error, MS_ERROR_FAILED, "not_resumable", "cannot resume %s: line %u %s",
                 file->path, number, fault);
    return ms_hint(error, "Give the --field options of the first run, or another --output");
}

static gboolean read_known(MsItemFile *file, const MsJson *fields, const char *key,
                           GHashTable *known, GError **error)
{
    g_autoptr(GIOChannel) input = g_io_channel_new_file(file->path, "r", error);
    if (!input)
        return FALSE;
    g_io_channel_set_encoding(input, NULL, NULL);
    g_io_channel_set_line_term(input, "\n", 1);

    g_autoptr(GString) line = g_string_new(NULL);
    gint64 offset = 0;
    for (guint number = 1;; number++, offset += (gint64)line->len) {
        GIOStatus status = g_io_channel_read_line_string(input, line, NULL, error);
        if (status != G_IO_STATUS_NORMAL)
            return status == G_IO_STATUS_EOF;
        g_autoptr(MsJson) item = ms_json_parse(line->str, (gssize)line->len, MS_JSON_LENIENT, NULL);
        gboolean ended = line->str[line->len - 1] == '\n';
        if (!item && !ended && line->str[0] == '{')
            return ms_lines_cut(file->lines, offset, error);
        file->unended = !ended;
        if (strspn(line->str, " \t\r\n") == line->len)
            continue;
        if (ms_json_type(item) != MS_JSON_OBJECT)
            return fail_foreign(file, number, "is no JSON object in UTF-8", error);
        if (!has_fields(item, fields))
            return fail_foreign(file, number, "has other fields", error);
        g_hash_table_add(known, ms_harvest_key(item, key));
    }
}

MsItemFile *ms_item_file_open(const char *path, gboolean resume, const MsJson *fields,
                              const char *key, GHashTable *known, GError **error)
{
    g_autoptr(MsItemFile) file = g_new0(MsItemFile, 1);
    file->path = g_strdup(path);
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return g_steal_pointer(&file);
    if (!resume) {
        ms_error_set(error, MS_ERROR_FAILED, "exists", "%s exists already", path);
        ms_error_set_hint(error, "Continue it with --resume, or name another file");
    } else if (begin(file, MS_LINES_APPEND, error) && read_known(file, fields, key, known, error)) {
        return g_steal_pointer(&file);
    }
    return NULL;
}

void ms_item_file_close(MsItemFile *file)
{
    g_clear_pointer(&file->lines, ms_lines_close);
    g_clear_pointer(&file->lock, ms_lock_release);
    g_free(file->path);
    g_free(file);
}

gboolean ms_item_file_add(MsItemFile *file, const MsJson *item, GError **error)
{
    g_autoptr(GString) text = g_string_new(file->unended ? "\n" : "");
    if (item)
        ms_json_write_format(text, "%p\n", item);
    file->unended = FALSE;
    return (file->lines || begin(file, MS_LINES_CREATE, error)) &&
           ms_lines_write(file->lines, text, error);
}
