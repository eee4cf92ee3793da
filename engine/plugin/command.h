/* Reading a plugin's commands. Private to plugin/. */
#pragma once

#include "plugin/plugin.h"

/* `source` is a member of the document's "commands". */
MsPluginCommand *ms_plugin_command_new(const MsPlugin *plugin, const MsJson *source,
                                       GError **error);
void ms_plugin_command_free(MsPluginCommand *command);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsPluginCommand, ms_plugin_command_free)

/* Once all are read: resolves each $ref, and adds the arguments that a command uses undeclared. */
gboolean ms_plugin_commands_link(GPtrArray *commands, GHashTable *by_name, GError **error);
