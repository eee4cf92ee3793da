/* The step sessions of one server. After a handshake its client has one. In the stateless form of
 * the protocol many conversations may share the server, so each step names its own. */
#pragma once

#include "command/mcp/message.h"
#include "command/mcp/tool-call.h"

typedef struct MsSessions MsSessions;

/* If the terms name a session, every step runs in that one. */
MsSessions *ms_sessions_new(const MsToolTerms *terms);

/* Closes those that the server made. One that the person named is theirs to close. */
void ms_sessions_free(MsSessions *sessions);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsSessions, ms_sessions_free)

/* As ms_tool_call, for a step. From one thread at a time. */
MsJson *ms_sessions_call(MsSessions *sessions, const MsMcpMessage *message, MsCancel *cancel);
