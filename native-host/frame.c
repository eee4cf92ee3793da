#include "frame.h"

#include "base/error.h"
#include "base/file.h"
#include "os/terminal.h"

#define LIMIT_MIB 16

/* Returns how many bytes came before the input ended. */
static gsize read_fully(void *buffer, gsize size)
{
    gsize filled = 0;
    gssize count = 0;
    while (filled < size &&
           (count = ms_terminal_read((char *)buffer + filled, size - filled, NULL, NULL)) > 0)
        filled += count;
    return filled;
}

MsSecretBuffer *ms_frame_read(GError **error)
{
    guint32 length = 0;
    gsize header = read_fully(&length, sizeof length);
    if (header == 0)
        return NULL;
    if (header == sizeof length && length > LIMIT_MIB * MS_MIB) {
        ms_error_set(error, MS_ERROR_USAGE, "too_large",
                     "a message of %u bytes is larger than the limit of %d MiB", length, LIMIT_MIB);
        return NULL;
    }
    if (header == sizeof length) {
        g_autoptr(MsSecretBuffer) text = g_string_set_size(g_string_new(NULL), length);
        if (read_fully(text->str, length) == length)
            return g_steal_pointer(&text);
    }
    ms_error_set(error, MS_ERROR_USAGE, "truncated", "the input ended inside a message");
    return NULL;
}

gboolean ms_frame_write(const MsJson *message)
{
    g_autofree char *text = ms_json_print(message, MS_JSON_COMPACT);
    guint32 length = strlen(text);
    return ms_terminal_write(MS_STANDARD_OUTPUT, &length, sizeof length, NULL, NULL) &&
           ms_terminal_write(MS_STANDARD_OUTPUT, text, length, NULL, NULL);
}
