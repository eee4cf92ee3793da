#include "plugin/plugin.h"

#include "base/error.h"
#include "base/url.h"
#include "plugin/command.h"
#include "plugin/origin.h"
#include "plugin/shape.h"

static const MsField plugin_fields[] = {
    {"description", MS_FIELD_TEXT, .required = TRUE},
    {"base_url", MS_FIELD_TEXT, .required = TRUE},
    {"commands", MS_FIELD_OBJECT, .required = TRUE},
    {"tags", MS_FIELD_TEXTS},
    {"origins", MS_FIELD_TEXTS},
    {"auth", MS_FIELD_OBJECT},
    {"display", MS_FIELD_OBJECT},
    {"challenge", MS_FIELD_LOCATOR},
    {"integrity", MS_FIELD_ANY},
    /* These only describe the file. */
    {"name", MS_FIELD_ANY},
    {"version", MS_FIELD_ANY},
    {"author", MS_FIELD_ANY},
    {"source", MS_FIELD_ANY},
    {0},
};

static const MsField auth_fields[] = {
    {"cookies", MS_FIELD_TEXTS}, {"login_url", MS_FIELD_TEXT},  {"banner", MS_FIELD_LOCATOR},
    {"wall", MS_FIELD_LOCATOR},  {"wall_urls", MS_FIELD_TEXTS}, {0},
};

static const MsField display_fields[] = {
    {"format", MS_FIELD_TEXT, .choices = (const char *const[]){"list", "table", NULL}},
    {"template", MS_FIELD_TEXT},
    {"indent", MS_FIELD_TEXT},
    {0},
};

static gboolean read_base_url(MsPlugin *plugin, GError **error)
{
    GUri *url = ms_url_parse(ms_json_get_string(plugin->document, "base_url"), NULL);
    plugin->base_url = url;
    if (!url)
        return ms_shape_fail(error, "base_url", NULL, "must be an http or https URL");
    if (!g_str_equal(ms_host_to_domain(g_uri_get_host(url)), plugin->domain))
        return ms_fail(error, MS_ERROR_REFUSED, "wrong_origin",
                       "base_url: its host is %s, but the file is named for %s",
                       g_uri_get_host(url), plugin->domain);
    if (g_uri_get_userinfo(url) || g_uri_get_query(url) || g_uri_get_fragment(url))
        return ms_shape_fail(error, "base_url", NULL, "cannot have a user, query or fragment");
    return TRUE;
}

static gboolean read_origins(MsPlugin *plugin, GError **error)
{
    g_autoptr(GStrvBuilder) origins = g_strv_builder_new();
    ms_json_foreach(origin, ms_json_get(plugin->document, "origins")) {
        g_autofree char *host = ms_domain_parse(ms_json_string(origin), NULL);
        if (!host)
            return ms_shape_fail(error, "origins", NULL, "\"%s\" is not a host name",
                                 ms_json_string(origin));
        g_strv_builder_add(origins, host);
    }
    plugin->origins = g_strv_builder_end(origins);
    return TRUE;
}

static gboolean read_auth(MsPlugin *plugin, GError **error)
{
    const MsJson *auth = ms_json_get(plugin->document, "auth");
    plugin->auth = (MsAuth){
        .cookies = ms_json_get(auth, "cookies"),
        .login_url = ms_json_get_string(auth, "login_url"),
        .banner = ms_shape_given(ms_json_get(auth, "banner")),
        .wall = ms_shape_given(ms_json_get(auth, "wall")),
        .wall_urls = ms_json_get(auth, "wall_urls"),
    };
    if (ms_json_type(auth) != MS_JSON_OBJECT)
        return TRUE;
    return ms_shape_check(auth, "auth", auth_fields, error) &&
           (!plugin->auth.login_url ||
            ms_plugin_check_template(plugin, plugin->auth.login_url, "auth.login_url", error));
}

static gboolean check_displays(const MsPlugin *plugin, GError **error)
{
    ms_json_foreach(display, ms_json_get(plugin->document, "display")) {
        g_autofree char *place = g_strconcat("display.", ms_json_key(display), NULL);
        if (!ms_shape_check(display, place, display_fields, error))
            return FALSE;
    }
    return TRUE;
}

MsPlugin *ms_plugin_new(const char *domain, MsJson *document, GError **error)
{
    g_autoptr(MsPlugin) plugin = g_new0(MsPlugin, 1);
    plugin->domain = g_strdup(domain);
    plugin->document = document;
    plugin->description = ms_json_get_string(document, "description");
    plugin->tags = ms_json_get(document, "tags");
    plugin->challenge = ms_shape_given(ms_json_get(document, "challenge"));
    plugin->commands = g_ptr_array_new_with_free_func((GDestroyNotify)ms_plugin_command_free);

    if (ms_shape_check(document, "", plugin_fields, error) && read_base_url(plugin, error) &&
        read_origins(plugin, error) && read_auth(plugin, error) && check_displays(plugin, error) &&
        ms_plugin_read_commands(plugin, error))
        return g_steal_pointer(&plugin);
    return NULL;
}

void ms_plugin_free(MsPlugin *plugin)
{
    g_ptr_array_unref(plugin->commands);
    g_strfreev(plugin->origins);
    g_clear_pointer(&plugin->base_url, g_uri_unref);
    ms_json_free(plugin->document);
    g_free(plugin->domain);
    g_free(plugin);
}

const MsPluginCommand *ms_plugin_command(const MsPlugin *plugin, const char *name)
{
    for (guint i = 0; i < plugin->commands->len; i++) {
        const MsPluginCommand *command = plugin->commands->pdata[i];
        if (g_str_equal(command->name, name))
            return command;
    }
    return NULL;
}
