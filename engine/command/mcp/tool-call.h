#pragma once

#include "command/call.h"

/* What the person chose when they started the server. No tool can change it. */
typedef struct {
    MsJson *options; /* given to each command that takes an option of that name */
    char *folder;    /* for files, or NULL */
    MsSharedBrowser *browser;
} MsToolTerms;

/* Runs a tool's command, confined, and returns the result for tools/call. */
MsJson *ms_tool_call(const MsCommand *tool, const MsJson *arguments, const MsToolTerms *terms,
                     MsCancel *cancel);
