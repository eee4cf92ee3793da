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

#define MS_PROFILE_PARAM                                                                           \
    {                                                                                              \
        "profile", MS_PARAM_TEXT, "NAME", "Use this profile",                                      \
            .variable = "MONOSURF_PROFILE", .suggest = ms_profile_names, .excludes = "session"     \
    }

#define MS_EPHEMERAL_PARAM                                                                         \
    {                                                                                              \
        "ephemeral", MS_PARAM_FLAG, NULL, "Use a throwaway browser, whatever profiles there are",  \
            .excludes = "session"                                                                  \
    }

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
