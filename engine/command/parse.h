#pragma once

#include "command/call.h"

/* Sets the call's command, values and format from a command line. The format is set even if that
 * fails, so that the error can be shown in it. */
gboolean ms_call_parse(MsCall *call, const char *const *argv, GError **error);
