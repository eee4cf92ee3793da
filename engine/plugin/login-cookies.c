#include "plugin/login-cookies.h"

GStrv ms_plugin_login_cookies(const MsPlugin *plugin)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    ms_json_foreach(name, plugin->auth.cookies)
        g_strv_builder_add(names, ms_json_string(name));
    return g_strv_builder_end(names);
}
