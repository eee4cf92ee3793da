#include "plugin/pattern.h"

#include "base/error.h"
#include "plugin/shape.h"

#define GROUP "(?<"

static GRegex *compile(const char *source, GError **error)
{
    g_autofree char *whole = g_strconcat("\\A(?:", source, ")\\z", NULL);
    return g_regex_new(whole, 0, 0, error);
}

gboolean ms_pattern_check(const MsJson *pattern, const char *place, GError **error)
{
    g_auto(GStrv) sources = ms_shape_texts(pattern);
    for (char **source = sources; *source; source++) {
        g_autoptr(GError) cause = NULL;
        g_autoptr(GRegex) regex = compile(*source, &cause);
        if (!regex)
            return ms_shape_fail(error, place, "pattern", "%s", cause->message);
    }
    return TRUE;
}

gboolean ms_pattern_has_group(const MsJson *pattern, const char *name)
{
    g_autofree char *sources = ms_shape_script(pattern);
    g_autofree char *group = g_strconcat(GROUP, name, ">", NULL);
    return sources && strstr(sources, group);
}

static void set_groups(MsJson *values, const char *source, const GMatchInfo *match, gboolean decode)
{
    for (const char *at = source; (at = strstr(at, GROUP));) {
        at += strlen(GROUP);
        g_autofree char *name = g_strndup(at, strcspn(at, ">"));
        g_autofree char *found = g_match_info_fetch_named(match, name);
        g_autofree char *decoded = found && decode ? g_uri_unescape_string(found, NULL) : NULL;
        gboolean is_text = decoded && g_utf8_validate(decoded, -1, NULL);
        if (found && *found)
            ms_json_set(values, name, ms_json_new_string(is_text ? decoded : found));
    }
}

gboolean ms_pattern_apply(const MsArg *arg, MsJson *values, GError **error)
{
    g_autofree char *value = ms_json_to_text(ms_json_get(values, arg->name));
    g_auto(GStrv) sources = ms_shape_texts(arg->pattern);
    g_strstrip(value);
    for (char **source = sources; *source; source++) {
        g_autoptr(GRegex) regex = compile(*source, NULL);
        g_autoptr(GMatchInfo) match = NULL;
        if (!g_regex_match(regex, value, 0, &match))
            continue;
        if (arg->type == MS_ARG_STRING)
            ms_json_set(values, arg->name, ms_json_new_string(value));
        set_groups(values, *source, match, strstr(value, "://") != NULL);
        return TRUE;
    }
    return ms_fail(error, MS_ERROR_USAGE, "usage", "\"%.200s\" is not a valid %s%s%s", value,
                   arg->name, arg->help ? ". Expected: " : "", arg->help ? arg->help : "");
}
