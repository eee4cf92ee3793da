#pragma once

#include "command/call.h"

/* Sets the call's command, values and format from a command line. The format is set even if that
 * fails, so that the error can be shown in it. */
gboolean ms_call_parse(MsCall *call, const char *const *argv, GError **error);

/* For a call that has its command: reads objects of values by name, under the same rules. A
 * plugin's argument can never stand for one of MonoSurf's options. Either may be NULL. */
gboolean ms_call_parse_named(MsCall *call, const MsJson *values, const MsJson *plugin_values,
                             GError **error);

/* Points a usage error to the command's help. Returns FALSE. */
gboolean ms_call_hint_help(const MsCall *call, GError **error);
