/* A command's arguments: those it declares, and those that its variables imply. */
#pragma once

#include "plugin/plugin.h"

/* An empty array of MsArg. */
GArray *ms_args_new(void);

/* Adds the arguments that `declared`, the "args" of the command at `place`, lists. */
gboolean ms_args_read(GArray *args, const MsJson *declared, const char *place, GError **error);

/* Adds each variable that the command uses and does not declare, in order of first use. */
void ms_args_infer(MsPluginCommand *command);

/* Returns the values that the command runs with: those `given`, by name, the defaults, and
 * what patterns find in them. */
MsJson *ms_args_complete(const MsPluginCommand *command, const MsJson *given, GError **error);

/* Whether `text` can name a command or an argument. */
gboolean ms_is_name(const char *text);
