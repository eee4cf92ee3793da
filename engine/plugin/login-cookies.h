#pragma once

#include "plugin/plugin.h"

/* The names in the plugin's auth.cookies. */
GStrv ms_plugin_login_cookies(const MsPlugin *plugin);
