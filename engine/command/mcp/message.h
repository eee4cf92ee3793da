/* The Model Context Protocol's messages, in both of its forms: with a version in every request
 * (2026-07-28), and after a handshake (the earlier ones). Nothing here has an effect. */
#pragma once

#include "base/json.h"

typedef enum {
    MS_MCP_IGNORE,
    MS_MCP_REPLY,  /* send `reply` */
    MS_MCP_CALL,   /* run `tool` with `arguments`, and answer by ms_mcp_message_answer */
    MS_MCP_CANCEL, /* stop the call whose id is `id` */
} MsMcpAction;

typedef struct {
    MsMcpAction action;
    MsJson *reply;
    const MsJson *id;
    const char *tool;
    const MsJson *arguments;
    gboolean stateless;
    /* It agreed on a version in which an error to an unreadable request has the id null. Later ones
     * leave the id out. */
    gboolean null_ids;

    MsJson *body; /* holds what is borrowed above */
} MsMcpMessage;

/* Any line is some message: a bad one gets an error as its reply. */
MsMcpMessage *ms_mcp_message_read(const char *line, gsize length);
void ms_mcp_message_free(MsMcpMessage *message);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsMcpMessage, ms_mcp_message_free)

/* The reply that carries `result`. */
MsJson *ms_mcp_message_answer(const MsMcpMessage *message, MsJson *result);

/* The reply to a line that was too long to read. */
MsJson *ms_mcp_refusal(const char *reason);
