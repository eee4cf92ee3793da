#include "base/error.h"
#include "command/session-params.h"
#include "keeper/control.h"
#include "keeper/keeper.h"
#include "session/profiles.h"

static MsManagedOptions launch_options(const MsCall *call)
{
    return (MsManagedOptions){
        .browser = ms_call_string(call, "browser"),
        .allow_change = ms_call_flag(call, "allow-binary-change"),
        .headed = ms_call_flag(call, "headed"),
        .launch_timeout = ms_call_number(call, "timeout"),
    };
}

/* The profile is read again, since a launch writes its pin. */
static gboolean return_state(MsCall *call, const char *name, GError **error)
{
    g_autoptr(MsProfile) profile = NULL;
    g_autoptr(MsStore) store = NULL;
    return ms_ladder_choose(name, MS_LADDER_REQUIRED, call->host, &store, &profile, error) &&
           ms_call_return(call, ms_profiles_describe(profile, call->host->cancel));
}

static gboolean start(MsCall *call, GError **error)
{
    g_autoptr(MsProfile) profile = ms_call_profile(call, error);
    MsManagedOptions options = launch_options(call);
    g_autoptr(MsJson) status = NULL;
    g_autoptr(MsCdp) cdp =
        profile ? ms_keeper_connect(profile, &options, call->host, &status, error) : NULL;
    if (!cdp)
        return FALSE;
    int pid = (int)ms_json_get_number(status, "pid", 0);
    if (profile->port)
        ms_call_say(call, "\"%s\" is running (pid %d) at http://127.0.0.1:%d", profile->name, pid,
                    profile->port);
    else
        ms_call_say(call, "\"%s\" is running (pid %d).", profile->name, pid);
    return return_state(call, profile->name, error);
}

/* A signed-in browser must not outlive the means to stop it. */
static MsProfile *profile_to_stop(const MsCall *call, GError **error)
{
    const char *name = ms_call_string(call, "profile");
    MsProfile *profile = ms_call_profile(call, error);
    if (profile || !name ||
        !(ms_error_is(*error, "damaged_store") || ms_error_is(*error, "no_profile")))
        return profile;
    profile = ms_profile_find_unrecorded(name);
    if (profile) {
        ms_host_note(call->host, "%s; going by the profile's folder", (*error)->message);
        g_clear_error(error);
    }
    return profile;
}

static gboolean stop(MsCall *call, GError **error)
{
    g_autoptr(MsProfile) profile = profile_to_stop(call, error);
    if (!profile || !ms_keeper_check_no_sign_in(profile, error))
        return FALSE;

    gboolean was_running = FALSE;
    g_autoptr(MsLock) stopped = ms_keeper_stop(profile, call->host->cancel, &was_running, error);
    if (!stopped)
        return FALSE;
    ms_call_say(call, was_running ? "Stopped \"%s\"." : "\"%s\" was not running.", profile->name);
    if (profile->id < 0)
        return ms_call_return(call, ms_json_build("{'name':%s,'running':false}", profile->name));
    return return_state(call, profile->name, error);
}

static gboolean keep(MsCall *call, GError **error)
{
    MsManagedOptions options = launch_options(call);
    const char *name = ms_call_string(call, "profile");
    g_autoptr(MsProfile) profile = name && ms_call_flag(call, "throwaway")
                                       ? ms_profile_new_throwaway(name, error)
                                       : ms_call_profile(call, error);
    return profile && ms_keeper_run(profile, &options, call->host, error);
}

static const MsParam launch_params[] = {
    MS_BROWSER_PARAM,
    {"allow-binary-change", MS_PARAM_FLAG, NULL,
     "Accept another kind of browser or cookie store than the profile is pinned to"},
    {"headed", MS_PARAM_FLAG, NULL, "Show the browser's window until it stops"},
    {"timeout", MS_PARAM_DURATION, "TIME", "How long the browser may take to start",
     .fallback = "30"},
    {0},
};

static const MsCommand commands[] = {
    {
        .path = "start",
        .summary = "Start a profile's browser",
        .details = "Any command that needs the profile starts it too.",
        .params = {ms_profile_argument, launch_params},
        .examples = MS_EXAMPLES("start --profile work", "start work --browser 2"),
        .effect = MS_EFFECT_CHANGES,
        .run = start,
    },
    {
        .path = "stop",
        .summary = "Stop a profile's browser, keeping its logins",
        .params = {ms_profile_argument},
        .examples = MS_EXAMPLES("stop --profile work"),
        .effect = MS_EFFECT_CHANGES,
        .run = stop,
    },
    {
        .path = "keeper",
        .summary = "Be the process behind a running profile",
        .params = {ms_profile_argument, launch_params,
                   MS_PARAMS({"throwaway", MS_PARAM_FLAG, NULL, "Hold a browser with no profile"})},
        .hidden = TRUE,
        .run = keep,
    },
    {0},
};

const MsFamily ms_lifecycle_family = {"Browsers and profiles", 42, commands};
