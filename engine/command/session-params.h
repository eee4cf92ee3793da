/* The options with which commands choose their profile and browser. */
#pragma once

#include "command/call.h"
#include "session/ladder.h"
#include "session/session.h"

/* Just --profile, for commands that need one. */
extern const MsParam ms_profile_params[];

/* The same, where the name may also stand alone. */
extern const MsParam ms_profile_argument[];

/* For commands that open a page. */
extern const MsParam ms_session_params[];

#define MS_BROWSER_PARAM                                                                           \
    {                                                                                              \
        "browser", MS_PARAM_TEXT, "BROWSER",                                                       \
            "A number or kind from `monosurf browsers`, or a path", .variable = "MONOSURF_BROWSER" \
    }

/* For completion. */
GStrv ms_profile_names(void);

/* The profile that the call means, by the whole ladder. */
MsProfile *ms_call_profile(const MsCall *call, GError **error);

/* Borrows from the call. The timeout is 0 if none was given. */
MsSessionOptions ms_call_session_options(const MsCall *call);
