#include "plugin/fill.h"

#include "plugin/template.h"

/* A hex escape means the same inside a CSS string and in a name, which no digit may start. */
static void escape_for_css(GString *out, const char *value, G_GNUC_UNUSED gboolean is_path)
{
    for (const char *at = value; *at; at++) {
        if (g_ascii_isalpha(*at) || (guchar)*at >= 0x80 || (at > value && g_ascii_isdigit(*at)))
            g_string_append_c(out, *at);
        else
            g_string_append_printf(out, "\\%x ", (guint)*at);
    }
}

static MsJson *fill(const MsJson *source, const MsJson *values, MsTemplateEncoder encode)
{
    static const char *const hold_text[] = {"text", "contains", "url", NULL};
    if (ms_json_string(source)) {
        g_autoptr(GString) text = g_string_new(NULL);
        ms_template_fill(text, ms_json_string(source), values, encode);
        return ms_json_new_string(text->str);
    }
    MsJson *copy =
        ms_json_type(source) == MS_JSON_ARRAY ? ms_json_new_array() : ms_json_new_object();
    ms_json_foreach(member, source) {
        const char *key = ms_json_key(member);
        if (!key)
            ms_json_append(copy, fill(member, values, encode));
        else if (ms_json_type(member) != MS_JSON_NULL)
            ms_json_set(copy, key,
                        fill(member, values, g_strv_contains(hold_text, key) ? NULL : encode));
    }
    return copy;
}

MsJson *ms_locator_fill(const MsPluginCommand *command, const MsJson *locator, const MsJson *values)
{
    if (!locator)
        return NULL;
    return command->declares_args ? fill(locator, values, escape_for_css) : ms_json_copy(locator);
}
