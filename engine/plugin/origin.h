/* Where a plugin may go. */
#pragma once

#include "plugin/plugin.h"

/* Fails, with MS_ERROR_REFUSED, unless `url` is on the plugin's own origin or one that it lists.
 * "www." makes no difference, other subdomains do, and https never gives way to http. */
gboolean ms_plugin_check_origin(const MsPlugin *plugin, const char *url, GError **error);

/* Fills a URL template with percent-encoded `values`, joins it to base_url, and checks it. */
char *ms_plugin_url(const MsPlugin *plugin, const char *template, const MsJson *values,
                    GError **error);

/* Checks a URL template that stands at `place` in the plugin, whatever its values will be. */
gboolean ms_plugin_check_template(const MsPlugin *plugin, const char *template, const char *place,
                                  GError **error);

/* As ms_plugin_url, with the first of the command's templates that `values` leave no hole in, or
 * else its last. */
char *ms_plugin_command_url(const MsPlugin *plugin, const MsPluginCommand *command,
                            const MsJson *values, GError **error);

/* Whether `url` is at or below the plugin's login_url, or one of its wall_urls. */
gboolean ms_plugin_is_login_page(const MsPlugin *plugin, const char *url);
