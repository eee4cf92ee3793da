/* The findings of `monosurf doctor`. */
#pragma once

#include "command/call.h"

/* Adds {check, ok, detail, fix} to the call's result. With a `failure`, its message and hint are
 * the detail and the fix; without one, the detail is formatted from the rest. */
void ms_doctor_report(MsCall *call, const char *check, const GError *failure, const char *format,
                      ...) G_GNUC_PRINTF(4, 5);
