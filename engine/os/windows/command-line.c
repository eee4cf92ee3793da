#include "os/windows/command-line.h"

/* Backslashes are plain, except before a quote, where they come in pairs. */
static void append_quoted(GString *line, const char *word)
{
    g_string_append_c(line, '"');
    for (const char *at = word;; at++) {
        gsize backslashes = strspn(at, "\\");
        at += backslashes;
        gsize written = *at == '"' ? 2 * backslashes + 1 : *at ? backslashes : 2 * backslashes;
        while (written-- > 0)
            g_string_append_c(line, '\\');
        if (!*at)
            break;
        g_string_append_c(line, *at);
    }
    g_string_append_c(line, '"');
}

char *ms_command_line_join(const char *const *argv)
{
    GString *line = g_string_new(NULL);
    for (const char *const *word = argv; *word; word++) {
        if (word > argv)
            g_string_append_c(line, ' ');
        append_quoted(line, *word);
    }
    return g_string_free(line, FALSE);
}
