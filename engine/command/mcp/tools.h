/* MCP's tools: the commands of the table that have `for_agents`, and three that reach every plugin,
 * so that the list does not grow with the plugins. */
#pragma once

#include "command/command.h"

/* The record behind a tool, or NULL. That of a site tool has no `run`. */
const MsCommand *ms_tool_find(const char *name);

/* Whether the tool works on tabs that outlast the call. */
gboolean ms_tool_is_step(const MsCommand *tool);

/* The array for tools/list. In the `stateless` form of the protocol, each step needs a "session".
 */
MsJson *ms_tools_describe(gboolean stateless);
