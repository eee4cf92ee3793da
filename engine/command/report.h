#pragma once

#include "command/call.h"

/* Tells the host of a finding beside the result: as "KIND: TEXT", or as {KIND: DETAILS} if the call
 * prints JSON. */
void ms_call_report(const MsCall *call, const char *kind, const MsJson *details, const char *text);
