/* The host of a command that runs in a shell: standard streams and prompts. */
#pragma once

#include "command/call.h"

MsHost ms_console_host(MsCancel *cancel);

/* Prints an error, and returns its exit code. */
int ms_console_report(const GError *error, MsFormat format);

/* Prints what a call gave back, and its error if `error` is not NULL. Returns the exit code. */
int ms_console_finish(MsCall *call, const GError *error);
