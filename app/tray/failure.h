/* Errors for a person who has no terminal: where a button can do what the engine's hint says to
 * type, it takes the hint's place. */
#pragma once

#include "model/task.h"

/* Returns the detail to show. Sets the button and action of `notice`, if its profile and domain are
 * enough for one. `writes` says which grant the command needed. */
char *ms_failure_explain(const GError *error, gboolean writes, MsNotice *notice);

/* An MsTask's `ended`: posts its failure, unless the person caused it by cancelling. */
void ms_failure_report(const MsTask *task);
