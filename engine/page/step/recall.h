/* What the tab's document has logged and asked for since it arrived, with credentials masked. */
#pragma once

#include "page/step/step.h"

/* An array of the messages of page/evidence/message.h. */
MsJson *ms_step_recall_console(MsStep *step, GError **error);

/* An array of {method, status, type, url, size, error?}. The status is 0 if no answer has come. */
MsJson *ms_step_recall_network(MsStep *step, GError **error);
