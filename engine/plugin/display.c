#include "plugin/display.h"

#include "base/text.h"
#include "plugin/template.h"

#define MAX_INDENT 40

/* Every line after the first starts with `margin`. */
static void append_hanging(GString *out, const char *text, const char *margin)
{
    for (const char *end; (end = strchr(text, '\n')); text = end + 1) {
        g_string_append_len(out, text, end + 1 - text);
        if (end[1] && end[1] != '\n')
            g_string_append(out, margin);
    }
    g_string_append(out, text);
}

/* A value of several lines keeps the indentation of the line that it starts on. */
static void append_value(GString *out, const char *value, G_GNUC_UNUSED gboolean is_path)
{
    g_autoptr(GString) printable = g_string_new(NULL);
    ms_text_append_printable(printable, value);
    const char *line = strrchr(out->str, '\n');
    line = line ? line + 1 : out->str;
    g_autofree char *margin = g_strndup(line, strspn(line, " "));
    append_hanging(out, printable->str, margin);
}

/* The brace that closes the one at `open`, or NULL. */
static const char *closing_brace(const char *open)
{
    guint depth = 0;
    for (const char *at = open; *at; at++) {
        depth += *at == '{';
        if (*at == '}' && --depth == 0)
            return at;
    }
    return NULL;
}

/* A part written as {?...} is left out if a field in it is empty. */
static void append_template(GString *out, const char *template, const MsJson *item)
{
    for (const char *open, *close; (open = strstr(template, "{?")) && (close = closing_brace(open));
         template = close + 1) {
        g_autofree char *before = g_strndup(template, open - template);
        g_autofree char *part = g_strndup(open + 2, close - open - 2);
        ms_template_fill(out, before, item, append_value);
        if (ms_template_is_complete(part, item))
            ms_template_fill(out, part, item, append_value);
    }
    ms_template_fill(out, template, item, append_value);
}

static void append_every_field(GString *out, const MsJson *item)
{
    if (ms_json_type(item) != MS_JSON_OBJECT) {
        g_autofree char *text = ms_json_to_text(item);
        g_string_append(out, text);
        return;
    }
    ms_json_foreach(field, item) {
        g_autofree char *text = ms_json_to_text(field);
        if (ms_json_next(ms_json_first(item)))
            g_string_append_printf(out, "%s: ", ms_json_key(field));
        append_hanging(out, text, ms_json_next(ms_json_first(item)) ? "  " : "");
        g_string_append_c(out, '\n');
    }
}

void ms_display_append(GString *out, const MsDisplay *display, const MsJson *items)
{
    g_autoptr(GString) entry = g_string_new(NULL);
    g_autoptr(GString) printable = g_string_new(NULL);
    gboolean spaced = FALSE;
    g_auto(MsJsonWalk) walk = ms_json_walk(items);
    for (const MsJson *item; (item = ms_json_walk_next(&walk));) {
        g_string_truncate(entry, 0);
        if (display->template && ms_json_type(item) == MS_JSON_OBJECT)
            append_template(entry, display->template, item);
        else
            append_every_field(entry, item);
        ms_text_append_printable(g_string_truncate(printable, 0), g_strchomp(entry->str));

        double depth = display->indent ? ms_json_get_number(item, display->indent, 0) : 0;
        g_autofree char *margin = g_strnfill(2 * (gsize)CLAMP(depth, 0, MAX_INDENT), ' ');
        g_string_append(g_string_append(out, spaced ? "\n" : ""), margin);
        append_hanging(out, printable->str, margin);
        g_string_append_c(out, '\n');
        spaced = strchr(display->template ? display->template : printable->str, '\n') != NULL;
    }
}
