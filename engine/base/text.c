#include "base/text.h"

#define REPLACEMENT "\xef\xbf\xbd"
#define LONGEST_NAME 64

/* Returns what stands for the control character at `at`, or NULL to keep it. */
typedef const char *(*Substitute)(const char *at);

static void append_filtered(GString *out, const char *text, Substitute substitute)
{
    g_autofree char *repaired =
        g_utf8_validate(text, -1, NULL) ? NULL : g_utf8_make_valid(text, -1);
    const char *plain = repaired ? repaired : text;
    const char *at = plain;
    for (; *at; at++) {
        guchar byte = *at;
        gboolean c1 = byte == 0xc2 && (guchar)at[1] < 0xa0;
        const char *instead = c1 ? REPLACEMENT : byte < ' ' || byte == 0x7f ? substitute(at) : NULL;
        if (!instead)
            continue;
        g_string_append_len(out, plain, at - plain);
        g_string_append(out, instead);
        at += c1;
        plain = at + 1;
    }
    g_string_append_len(out, plain, at - plain);
}

static const char *printable(const char *at)
{
    if (*at == '\r')
        return at[1] == '\n' ? "" : "\n";
    return *at == '\n' || *at == '\t' ? NULL : REPLACEMENT;
}

static const char *on_one_line(const char *at)
{
    if (*at == '\r' && at[1] == '\n')
        return "";
    return strchr("\r\n\t", *at) ? " " : REPLACEMENT;
}

static const char *unescapable(const char *at)
{
    return *at == '\033' ? REPLACEMENT : NULL;
}

void ms_text_append_printable(GString *out, const char *text)
{
    append_filtered(out, text, printable);
}

void ms_text_append_line(GString *out, const char *text)
{
    append_filtered(out, text, on_one_line);
}

void ms_text_append_unescapable(GString *out, const char *text)
{
    append_filtered(out, text, unescapable);
}

guint ms_text_width(const char *text)
{
    guint width = 0;
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        width += g_unichar_iszerowidth(c) ? 0 : 1 + g_unichar_iswide(c);
    }
    return width;
}

/* Edits from one word to the other, where swapping two neighbours counts as one. */
static guint distance(const char *a, const char *b)
{
    gsize rows = MIN(strlen(a), LONGEST_NAME);
    gsize columns = MIN(strlen(b), LONGEST_NAME);
    guint cost[LONGEST_NAME + 1][LONGEST_NAME + 1];
    for (gsize i = 0; i <= rows; i++) {
        for (gsize j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            guint changed = g_ascii_tolower(a[i - 1]) != g_ascii_tolower(b[j - 1]);
            cost[i][j] = MIN(MIN(cost[i - 1][j], cost[i][j - 1]) + 1, cost[i - 1][j - 1] + changed);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                cost[i][j] = MIN(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost[rows][columns];
}

const char *ms_text_nearest(const char *typed, const char *const *names)
{
    const char *nearest = NULL;
    gsize least = strlen(typed) / 3 + 2;
    for (; *names; names++) {
        gsize edits = *typed && g_str_has_prefix(*names, typed) ? 1 : distance(typed, *names);
        if (edits < least) {
            least = edits;
            nearest = *names;
        }
    }
    return nearest;
}

int ms_text_compare_indirect(gconstpointer a, gconstpointer b)
{
    return g_strcmp0(*(const char *const *)a, *(const char *const *)b);
}

void ms_text_assign(char **target, const char *value)
{
    char *copy = g_strdup(value);
    g_free(*target);
    *target = copy;
}
