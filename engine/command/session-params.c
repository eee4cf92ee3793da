#include "command/session-params.h"

const MsParam ms_session_params[] = {
    {"timeout", MS_PARAM_DURATION, "TIME", "Give up after this long, such as 10, 500ms or 2m"},
    {"browser", MS_PARAM_TEXT, "BROWSER", "A number or kind from `monosurf browsers`, or a path",
     .variable = "MONOSURF_BROWSER"},
    {"headed", MS_PARAM_FLAG, NULL, "Show the browser's window"},
    {"cdp-url", MS_PARAM_TEXT, "URL", "Attach to a running browser at this http or ws address"},
    {"tab", MS_PARAM_TEXT, "MATCH",
     "With --cdp-url: use the open tab with this in its URL or title", .needs = "cdp-url"},
    {0},
};

MsSessionOptions ms_call_session_options(const MsCall *call)
{
    return (MsSessionOptions){
        .browser = ms_call_string(call, "browser"),
        .cdp_url = ms_call_string(call, "cdp-url"),
        .tab = ms_call_string(call, "tab"),
        .headed = ms_call_flag(call, "headed"),
        .timeout = ms_call_number(call, "timeout"),
    };
}
