/* Checking that a plugin's read commands still give what their shapes promise. */
#pragma once

#include "site/run.h"

/* Runs `request->command` with the texts in the array `words` as its first arguments, and examples
 * for the rest. Returns {command, status, items, detail}, where the status is "ok", "failed" or
 * "skipped", and in the last two cases sets `cause`, which must not be NULL. */
MsJson *ms_trial_run(const MsSiteRequest *request, const MsJson *words, const MsHost *host,
                     GError **cause);
