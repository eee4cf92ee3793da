#include "command/session-params.h"

const MsParam ms_profile_params[] = {MS_PROFILE_PARAM, {0}};

const MsParam ms_profile_argument[] = {
    {"profile", MS_PARAM_TEXT, NULL,
     "Its name, alone or after --profile; else the default or only one", MS_PARAM_POSITIONAL,
     .variable = "MONOSURF_PROFILE", .suggest = ms_profile_names},
    {0},
};

const MsParam ms_session_params[] = {
    {"timeout", MS_PARAM_DURATION, "TIME", "Give up after this long, such as 10, 500ms or 2m"},
    MS_PROFILE_PARAM,
    MS_EPHEMERAL_PARAM,
    MS_BROWSER_PARAM,
    {"headed", MS_PARAM_FLAG, NULL, "Show the browser's window"},
    {"cdp-url", MS_PARAM_TEXT, "URL", "Attach to a running browser at this http or ws address",
     .excludes = "session"},
    {"tab", MS_PARAM_TEXT, "MATCH",
     "With --cdp-url: use the open tab with this in its URL or title", .needs = "cdp-url"},
    {0},
};

GStrv ms_profile_names(void)
{
    g_autoptr(MsStore) store = ms_store_exists() ? ms_store_open(NULL) : NULL;
    g_autoptr(GPtrArray) profiles = store ? ms_profile_list(store, NULL) : NULL;
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (guint i = 0; profiles && i < profiles->len; i++)
        g_strv_builder_add(names, ((MsProfile *)profiles->pdata[i])->name);
    return g_strv_builder_end(names);
}

MsProfile *ms_call_profile(const MsCall *call, GError **error)
{
    MsProfile *profile = NULL;
    g_autoptr(MsStore) store = NULL;
    ms_ladder_choose(ms_call_string(call, "profile"), MS_LADDER_REQUIRED, call->host, &store,
                     &profile, error);
    return profile;
}

MsSessionOptions ms_call_session_options(const MsCall *call)
{
    return (MsSessionOptions){
        .profile = ms_call_string(call, "profile"),
        .ephemeral = ms_call_flag(call, "ephemeral"),
        .browser = ms_call_string(call, "browser"),
        .cdp_url = ms_call_string(call, "cdp-url"),
        .tab = ms_call_string(call, "tab"),
        .headed = ms_call_flag(call, "headed"),
        .timeout = ms_call_number(call, "timeout"),
    };
}
