#pragma once

#include "base/secret.h"
#include "os/process.h"

typedef struct {
    const char *const *argv;
    const char *input;     /* all of its standard input, under PIPE_BUF bytes; or NULL */
    gboolean reads_errors; /* return what it prints on stderr, not on stdout */
    int status;            /* out: as ms_process_status */
} MsToolRun;

/* Runs a program to its end, and returns what it printed. NULL if it did not start or end. */
MsSecret *ms_process_run_tool(MsToolRun *run, MsDeadline deadline);
