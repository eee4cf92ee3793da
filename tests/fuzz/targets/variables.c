/* Whatever a person types as an argument stays one value, in its own place of the URL. */
#include "fuzz.h"

#include "base/url.h"
#include "plugin/args.h"
#include "plugin/fill.h"
#include "plugin/origin.h"

#define PLUGIN                                                                                     \
    "{'description':'A site','base_url':'https://a.test','commands':{'read':{"                     \
    "'args':[{'name':'id'},{'name':'path'},{'name':'query'}],"                                     \
    "'url':'/item/{id}/{+path}?q={query}&last=1','wait':%s,'extract_js':'[]'}}}"

static void check_url(const char *text, const char *query)
{
    g_autoptr(GUri) url = ms_url_parse(text, NULL);
    g_assert_cmpstr(g_uri_get_host(url), ==, "a.test");
    g_assert_true(g_str_has_prefix(g_uri_get_path(url), "/item/"));
    g_assert_null(g_uri_get_fragment(url));
    g_autoptr(GHashTable) params = g_uri_parse_params(g_uri_get_query(url), -1, "&", 0, NULL);
    g_assert_cmpuint(g_hash_table_size(params), ==, 2);
    g_assert_cmpstr(g_hash_table_lookup(params, "q"), ==, query);
}

void ms_fuzz(const char *text, G_GNUC_UNUSED gsize length)
{
    static MsPlugin *plugin;
    if (!plugin)
        plugin = ms_plugin_new("a.test", ms_json_build(PLUGIN, "[data-id=\"{id}\"]"), NULL);
    g_auto(GStrv) typed = g_strsplit(text, "\t", 3);
    if (g_strv_length(typed) < 3 || !g_utf8_validate(text, -1, NULL))
        return;

    const MsPluginCommand *command = ms_plugin_command(plugin, "read");
    g_autoptr(GError) error = NULL;
    g_autoptr(MsJson) given =
        ms_json_build("{'id':%s,'path':%s,'query':%s}", typed[0], typed[1], typed[2]);
    g_autoptr(MsJson) values = ms_args_complete(command, given, &error);
    g_autofree char *url = values ? ms_plugin_command_url(plugin, command, values, &error) : NULL;
    if (url)
        check_url(url, typed[2]);

    g_autoptr(MsJson) locator = ms_locator_fill(command, command->wait, values);
    const char *closing = strchr(strchr(ms_json_string(locator), '"') + 1, '"');
    g_assert_cmpstr(closing, ==, "\"]");
}
