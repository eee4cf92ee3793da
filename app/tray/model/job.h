/* One command of the engine's table, run on a thread of its own. Everything here, callbacks
 * included, belongs to the GTK thread. */
#pragma once

#include "command/call.h"

typedef struct MsJob MsJob;
typedef void MsJobFunc(MsJob *job, gpointer data);

/* The words of a command line: `path`, and then pairs of a parameter's name and its value, ended by
 * NULL. A pair whose value is NULL is left out. No value can be mistaken for an option. */
GStrv ms_job_words(const char *path, ...) G_GNUC_NULL_TERMINATED;

/* Takes over `words` and `plugin_values`, which are a site command's arguments or NULL.
 * `progressed` may be NULL. The job is freed once `ended` has returned. */
MsJob *ms_job_start(GStrv words, MsJson *plugin_values, MsJobFunc *progressed, MsJobFunc *ended,
                    gpointer data);

void ms_job_cancel(MsJob *job);

/* Whether the command waits for the person to say that they are done, as ms_job_go_on does. */
gboolean ms_job_awaits_person(const MsJob *job);
void ms_job_go_on(MsJob *job);

/* The command's latest remark, or NULL. */
const char *ms_job_note(const MsJob *job);

/* Of a job that has ended. There may be a result even if it failed. */
const GError *ms_job_error(const MsJob *job);
const MsJson *ms_job_result(const MsJob *job);
MsJson *ms_job_take_result(MsJob *job);

/* Cancels every job, and returns once all have cleaned up. For after the main loop: it calls
 * no callback. */
void ms_jobs_end(void);
