#include "plugin/template.h"

/* The next {name} or {+name}, with `length` bytes between its braces; or NULL. */
static const char *next_variable(const char *text, gsize *length)
{
    for (const char *open = text; (open = strchr(open, '{')); open++) {
        const char *name = open + 1 + (open[1] == '+');
        const char *end = name;
        /* A field of a page's data may have a name in any script. */
        while ((guchar)*end >= 0x80 || (*end && strchr(MS_NAME_CHARACTERS, *end)))
            end++;
        *length = end - open - 1;
        if (*end == '}' && end > name && !g_ascii_isdigit(*name))
            return open;
    }
    return NULL;
}

static char *name_at(const char *open, gsize length)
{
    gsize mark = open[1] == '+';
    return g_strndup(open + 1 + mark, length - mark);
}

void ms_template_fill(GString *out, const char *template, const MsJson *values,
                      MsTemplateEncoder encode)
{
    gsize length = 0;
    for (const char *open; (open = next_variable(template, &length));) {
        g_autofree char *name = name_at(open, length);
        g_autofree char *value = ms_json_to_text(ms_json_get(values, name));
        g_string_append_len(out, template, open - template);
        if (encode)
            encode(out, value, open[1] == '+');
        else
            g_string_append(out, value);
        template = open + length + 2;
    }
    g_string_append(out, template);
}

GStrv ms_template_names(const char *template)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    gsize length = 0;
    for (const char *open; (open = next_variable(template, &length)); template = open + 1) {
        g_autofree char *name = name_at(open, length);
        g_strv_builder_add(names, name);
    }
    return g_strv_builder_end(names);
}

gboolean ms_template_is_complete(const char *template, const MsJson *values)
{
    g_auto(GStrv) names = ms_template_names(template);
    for (char **name = names; *name; name++) {
        g_autofree char *value = ms_json_to_text(ms_json_get(values, *name));
        if (!*value)
            return FALSE;
    }
    return TRUE;
}
