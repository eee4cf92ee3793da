/* Finding the command that a command line names. */
#pragma once

#include "command/call.h"

/* Sets the call's command, and returns the words that are left for its parameters; they are
 * borrowed from `argv`, in an array that ends with NULL. */
GPtrArray *ms_call_select(MsCall *call, const char *const *argv, GError **error);
