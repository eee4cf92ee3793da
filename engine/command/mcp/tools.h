/* MCP's tools: the commands of the table that have `for_agents`, and three that reach every plugin,
 * so that the list does not grow with the plugins. */
#pragma once

#include "command/command.h"

/* The record behind a tool, or NULL. That of a site tool has no `run`. */
const MsCommand *ms_tool_find(const char *name);

/* The array for tools/list. */
MsJson *ms_tools_describe(void);
