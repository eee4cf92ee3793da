/* Reading a plugin's commands. Private to plugin/. */
#pragma once

#include "plugin/plugin.h"

/* Adds the document's commands, with what each inherits, its $ref resolved, and the arguments that
 * it uses undeclared. */
gboolean ms_plugin_read_commands(MsPlugin *plugin, GError **error);

void ms_plugin_command_free(MsPluginCommand *command);
