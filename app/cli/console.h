/* The host of a command that runs in a shell: standard streams, prompts and signals. */
#pragma once

#include "command/call.h"

/* There is one, which lasts as long as the process. */
const MsHost *ms_console_host(void);

/* Prints what a call gave back, and its error if `error` is not NULL. Returns the exit code. */
int ms_console_finish(const MsCall *call, const GError *error);
