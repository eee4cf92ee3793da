/* What the step commands share: their session, and the telling of what the page did. */
#pragma once

#include "command/call.h"
#include "page/step/target.h"
#include "session/held.h"

#define MS_STEPS_TITLE "Steps, in a tab that stays open"

extern const MsParam ms_step_params[];

#define MS_TARGET_PARAM(flags)                                                                     \
    {                                                                                              \
        "target", MS_PARAM_TEXT, NULL, "@ref, CSS, ROLE=NAME, label=NAME or text=WORDS", flags     \
    }
#define MS_ARGUMENT (MS_PARAM_POSITIONAL | MS_PARAM_REQUIRED)

/* Borrows from the call. */
MsHeldOptions ms_call_held_options(const MsCall *call);

/* Tells what the page has done, apart from the result. */
void ms_call_report_news(const MsCall *call, const MsStep *step);

/* For a step that only looks. It reports what the page has done since the last step. */
MsHeld *ms_call_hold_to_look(const MsCall *call, GError **error);

/* For a step that acts: with the options of the call, or with those given. */
MsHeld *ms_call_hold_to_act(const MsCall *call, GError **error);
MsHeld *ms_call_hold(const MsCall *call, const MsHeldOptions *options, GError **error);

/* Waits for what the action has set off, and makes the call's result {did, followed}. `did` says
 * in words what was done, or is NULL. An `error` that is set already is the action's, and stays. */
gboolean ms_call_conclude(MsCall *call, MsStep *step, const char *did, GError **error);
