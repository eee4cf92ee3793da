/* Reading a command's actions. Private to plugin/. */
#pragma once

#include "plugin/plugin.h"

/* An empty array of MsAction. */
GArray *ms_actions_new(void);

/* Adds the `declared` actions of the command at `place`, and checks its evidence against them. */
gboolean ms_actions_read(MsPluginCommand *command, const MsJson *declared, const char *place,
                         GError **error);
