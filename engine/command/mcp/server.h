#pragma once

#include "command/mcp/tool-call.h"

/* Serves MCP on the host's input and output, until the input ends and all that was read has been
 * answered. */
gboolean ms_mcp_serve(const MsHost *host, const MsToolTerms *terms, GError **error);
