/* The options with which every command that opens a page chooses its browser. */
#pragma once

#include "command/call.h"
#include "session/session.h"

extern const MsParam ms_session_params[];

/* Borrows from the call. The timeout is 0 if none was given. */
MsSessionOptions ms_call_session_options(const MsCall *call);
