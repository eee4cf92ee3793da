/* One line of a batch. */
#pragma once

#include "command/call.h"

typedef struct {
    guint line;
    GPtrArray *words;
    char *site;         /* the domain that it opens, or NULL */
    gboolean alone;     /* what it does may matter to the lines around it */
    gboolean placeable; /* it opens a page, and leaves the choice of browser to the batch */
    gboolean plain;     /* it changes none of its tab's settings */
    GError *failure;
} MsJob;

/* Reads a line, and gives it those options of the `batch` that it lacks. A line that is no command
 * gives a job that has failed already, and a blank one or a comment gives NULL. */
MsJob *ms_job_new(const MsCall *batch, guint line, const char *text);
void ms_job_free(MsJob *job);

/* For a job that is placeable. */
void ms_job_place(MsJob *job, const char *cdp_url);

/* Runs it with the `cancel`, `shared_browser` and `spare` of `host`, and returns
 * {line, exit_code, result?, error?, notes?, reports?}. */
MsJson *ms_job_run(MsJob *job, const MsHost *host);
