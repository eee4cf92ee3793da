#include "plugin/origin.h"

#include "base/error.h"
#include "base/url.h"
#include "plugin/template.h"

#define HTTP_PORT 80
#define HTTPS_PORT 443

static gboolean is_https(GUri *url)
{
    return g_str_equal(g_uri_get_scheme(url), "https");
}

static gboolean is_allowed(const MsPlugin *plugin, GUri *url)
{
    GUri *base = plugin->base_url;
    const char *domain = ms_host_to_domain(g_uri_get_host(url));
    if (g_uri_get_userinfo(url) || (is_https(base) && !is_https(url)))
        return FALSE;
    if (g_strv_contains((const char *const *)plugin->origins, domain))
        return TRUE;
    gboolean upgraded = ms_url_port(base) == HTTP_PORT && ms_url_port(url) == HTTPS_PORT;
    return g_str_equal(domain, plugin->domain) &&
           (ms_url_port(url) == ms_url_port(base) || upgraded);
}

gboolean ms_plugin_check_origin(const MsPlugin *plugin, const char *url, GError **error)
{
    g_autoptr(GUri) parsed = ms_url_parse(url, NULL);
    if (parsed && is_allowed(plugin, parsed))
        return TRUE;
    g_autofree char *place = ms_url_for_display(url);
    ms_error_set(error, MS_ERROR_REFUSED, "wrong_origin", "%s is outside the origins of %s", place,
                 plugin->domain);
    return ms_hint(error,
                   "If the site really uses that host, list it in the plugin's \"origins\" and "
                   "run `monosurf sites sign %s`",
                   plugin->domain);
}

/* Decided on the template, so that no value can turn a path into a host. */
static GString *prefix_for(const MsPlugin *plugin, const char *template)
{
    if (g_uri_peek_scheme(template))
        return g_string_new(NULL);
    if (g_str_has_prefix(template, "//"))
        return g_string_append_c(g_string_new(g_uri_get_scheme(plugin->base_url)), ':');

    g_autofree char *base = g_uri_to_string(plugin->base_url);
    GString *prefix = g_string_new_len(base, (gssize)strlen(base) - g_str_has_suffix(base, "/"));
    return *template == '/' ? prefix : g_string_append_c(prefix, '/');
}

static void percent_encode(GString *out, const char *value, gboolean is_path)
{
    g_string_append_uri_escaped(out, value, is_path ? "/:@(),'!*+" : NULL, FALSE);
}

static guint count_dot_segments(const char *url)
{
    g_autofree char *path = g_strndup(url, strcspn(url, "?#"));
    g_auto(GStrv) segments = g_strsplit(path, "/", -1);
    guint count = 0;
    for (char **segment = segments; *segment; segment++)
        count += g_str_equal(*segment, ".") || g_str_equal(*segment, "..");
    return count;
}

char *ms_plugin_url(const MsPlugin *plugin, const char *template, const MsJson *values,
                    GError **error)
{
    g_autoptr(GString) url = prefix_for(plugin, template);
    ms_template_fill(url, template, values, percent_encode);
    /* No encoding keeps a browser from reading these as a step up the path. */
    if (count_dot_segments(url->str) > count_dot_segments(template)) {
        ms_error_set(error, MS_ERROR_USAGE, "usage", "\".\" and \"..\" cannot be part of a path");
        return NULL;
    }
    return ms_plugin_check_origin(plugin, url->str, error) ? g_strdup(url->str) : NULL;
}

gboolean ms_plugin_check_template(const MsPlugin *plugin, const char *template, const char *place,
                                  GError **error)
{
    g_autofree char *url = ms_plugin_url(plugin, template, NULL, error);
    if (!url)
        g_prefix_error(error, "%s: ", place);
    return url != NULL;
}

char *ms_plugin_command_url(const MsPlugin *plugin, const MsPluginCommand *command,
                            const MsJson *values, GError **error)
{
    char **template = command->urls;
    while (template[1] && !ms_template_is_complete(*template, values))
        template ++;
    return ms_plugin_url(plugin, *template, values, error);
}

static gboolean is_under(const MsPlugin *plugin, GUri *url, const char *place)
{
    g_autoptr(GString) whole = g_string_append(prefix_for(plugin, place), place);
    g_autoptr(GUri) start = ms_url_parse(whole->str, NULL);
    if (!start || !g_str_equal(ms_host_to_domain(g_uri_get_host(start)),
                               ms_host_to_domain(g_uri_get_host(url))))
        return FALSE;
    const char *folder = g_uri_get_path(start);
    const char *path = g_uri_get_path(url);
    gsize length = strlen(folder) - g_str_has_suffix(folder, "/");
    return strncmp(path, folder, length) == 0 && (!path[length] || path[length] == '/');
}

gboolean ms_plugin_is_login_page(const MsPlugin *plugin, const char *url)
{
    g_autoptr(GUri) parsed = ms_url_parse(url, NULL);
    ms_json_foreach(place, parsed ? plugin->auth.wall_urls : NULL)
        if (is_under(plugin, parsed, ms_json_string(place)))
            return TRUE;
    return parsed && plugin->auth.login_url && is_under(plugin, parsed, plugin->auth.login_url);
}
