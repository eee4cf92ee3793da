/* Keeps a step's news, and what it still waits for, current from events. Private to page/. */
#pragma once

#include "page/step/step.h"

/* A MsCdpListener, whose data is the step. */
void ms_step_hear(const char *session, const char *method, const MsJson *params, gpointer data);

/* Takes over the item. A page cannot make the news grow without end. */
void ms_step_add_news(MsStep *step, MsJson *item);

/* Removes the newest item of this kind, which the step itself has dealt with. */
void ms_step_drop_news(MsStep *step, const char *event);

/* The page has said that a download is coming. */
void ms_step_expect_download(MsStep *step);
