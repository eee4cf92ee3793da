/* The steps that move a tab, or let it move on. What follows is for ms_step_settle. */
#pragma once

#include "page/step/step.h"

/* These two first dismiss a dialog that is open. */
gboolean ms_step_open(MsStep *step, const char *url, GError **error);

/* `offset` is -1 for back and 1 for forward. */
gboolean ms_step_go(MsStep *step, int offset, GError **error);

/* `text` is for a prompt, and may be NULL. */
gboolean ms_step_answer_dialog(MsStep *step, gboolean accept, const char *text, GError **error);

/* Waits until the tab's address contains `part`. */
gboolean ms_step_await_url(MsStep *step, const char *part, GError **error);
