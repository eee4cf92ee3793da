#include "base/lines.h"

#include "base/error.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <unistd.h>

struct MsLines {
    FILE *file;
    char *path;
};

static gboolean fail_writing(const char *path, GError **error)
{
    return ms_fail(error, MS_ERROR_FAILED, "unwritable", "cannot write %s: %s", path,
                   g_strerror(errno));
}

MsLines *ms_lines_open(const char *path, MsLinesMode mode, GError **error)
{
    static const char *const modes[] = {"wbe", "wbxe", "abe"};
    FILE *file = g_fopen(path, modes[mode]);
    if (!file) {
        fail_writing(path, error);
        return NULL;
    }
    (void)setvbuf(file, NULL, _IONBF, 0);
    return g_memdup2(&(MsLines){file, g_strdup(path)}, sizeof(MsLines));
}

void ms_lines_close(MsLines *lines)
{
    (void)fclose(lines->file);
    g_free(lines->path);
    g_free(lines);
}

gboolean ms_lines_cut(MsLines *lines, gint64 size, GError **error)
{
    return ftruncate(fileno(lines->file), size) == 0 || fail_writing(lines->path, error);
}

gboolean ms_lines_write(MsLines *lines, const GString *text, GError **error)
{
    gsize written = fwrite(text->str, 1, text->len, lines->file);
    if (written == text->len)
        return TRUE;
    fail_writing(lines->path, error);
    if (written > 0)
        ms_lines_cut(lines, lseek(fileno(lines->file), 0, SEEK_CUR) - (gint64)written, NULL);
    return FALSE;
}
