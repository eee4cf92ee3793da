/* The threads that run a batch's jobs, within its bounds, and print a line for each. */
#pragma once

#include "command/job.h"

typedef struct MsCrew MsCrew;

/* Takes its bounds and browsers from the options of `batch`. */
MsCrew *ms_crew_new(MsCall *batch);

/* Takes over the job. Waits while enough others are waiting, and for the end of one that must run
 * alone. */
void ms_crew_add(MsCrew *crew, MsJob *job);

/* Triggered once no further job will start. */
MsCancel *ms_crew_stop(const MsCrew *crew);

/* Waits for the jobs, and frees the crew. Fails if any did. */
gboolean ms_crew_finish(MsCrew *crew, GError **error);
