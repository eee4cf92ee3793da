#include "base/error.h"
#include "browser/discovery.h"
#include "browser/pin.h"
#include "command/render.h"
#include "command/session-params.h"
#include "session/profiles.h"

#define LOWEST_PORT 1024

static gboolean parse_port(const char *text, int *port, GError **error)
{
    guint64 number = 0;
    if (text && g_ascii_strcasecmp(text, "auto") == 0)
        *port = MS_PORT_AUTO;
    else if (!text || g_ascii_string_to_unsigned(text, 10, LOWEST_PORT, G_MAXUINT16, &number, NULL))
        *port = (int)number;
    else
        return ms_fail(error, MS_ERROR_USAGE, "usage",
                       "--port takes auto, or a number from %d to %d", LOWEST_PORT, G_MAXUINT16);
    return TRUE;
}

static gboolean parse_idle(const char *text, int *seconds, GError **error)
{
    double duration = MS_DEFAULT_IDLE_SECONDS;
    gboolean never = text && g_ascii_strcasecmp(text, "never") == 0;
    if (text && !never && !ms_duration_parse(text, &duration, NULL))
        return ms_fail(error, MS_ERROR_USAGE, "usage",
                       "--idle takes never, or a duration, such as 90, 10m or 2h");
    *seconds = never ? 0 : (int)CLAMP(duration, 1, G_MAXINT);
    return TRUE;
}

static gboolean create(MsCall *call, GError **error)
{
    MsProfile settings = {.name = (char *)ms_call_string(call, "name"),
                          .headed = ms_call_flag(call, "headed")};
    const char *choice = ms_call_string(call, "browser");
    g_autoptr(MsBrowser) browser =
        choice ? ms_browser_choose(choice,
                                   settings.headed ? MS_BROWSER_FOR_WINDOW : MS_BROWSER_FOR_PROFILE,
                                   error)
               : NULL;
    if (*error || !parse_port(ms_call_string(call, "port"), &settings.port, error) ||
        !parse_idle(ms_call_string(call, "idle"), &settings.idle_seconds, error))
        return FALSE;
    settings.browser_path = browser ? browser->path : NULL;
    g_autoptr(MsProfile) profile = ms_profiles_add(&settings, error);
    if (!profile)
        return FALSE;

    ms_call_say(call, "Created the profile \"%s\".", profile->name);
    if (profile->port)
        ms_host_note(call->host,
                     "while it runs, any account on this machine can take its logins through "
                     "http://127.0.0.1:%d",
                     profile->port);
    return ms_call_return(call, ms_profiles_describe(profile, call->host->cancel));
}

/* The headless shell has no window to show. */
static gboolean check_window(const MsProfile *profile, GError **error)
{
    if (!profile->browser_path)
        return TRUE;
    g_autoptr(MsBrowser) browser = ms_pin_choose_browser(profile, NULL, TRUE, TRUE, error);
    return browser || ms_hint(error, "For a window, make a profile with another browser");
}

static gboolean change(MsCall *call, GError **error)
{
    const char *idle = ms_call_string(call, "idle");
    gboolean headed = ms_call_flag(call, "headed");
    gboolean headless = ms_call_flag(call, "headless");
    if (!headed && !headless && !idle)
        return ms_fail(error, MS_ERROR_USAGE, "usage", "give --headed, --headless or --idle");
    g_autoptr(MsProfile) profile = ms_call_profile(call, error);
    if (!profile || (headed && !check_window(profile, error)) ||
        (idle && !parse_idle(idle, &profile->idle_seconds, error)))
        return FALSE;
    profile->headed = headed || (profile->headed && !headless);
    g_autoptr(MsStore) store = ms_store_open(error);
    if (!store || !ms_profile_save_settings(store, profile, error))
        return FALSE;

    ms_call_return(call, ms_profiles_describe(profile, call->host->cancel));
    ms_call_say(call,
                ms_json_get_boolean(call->result, "running")
                    ? "Changed \"%s\". It is running, so this applies from its next start."
                    : "Changed \"%s\".",
                profile->name);
    return TRUE;
}

static gboolean list(MsCall *call, GError **error)
{
    g_autoptr(MsStore) store = ms_store_open(error);
    g_autoptr(GPtrArray) profiles = store ? ms_profile_list(store, error) : NULL;
    if (!profiles)
        return FALSE;
    ms_call_return(call, ms_json_new_array());
    for (guint i = 0; i < profiles->len; i++)
        ms_json_append(call->result, ms_profiles_describe(profiles->pdata[i], call->host->cancel));

    if (profiles->len == 0)
        ms_call_say(call, "No profiles yet. Make one with `monosurf profile new NAME`.");
    ms_render_table(
        ms_call_text(call), call->result,
        (const char *[]){"name", "default", "running", "headed", "browser", "port", NULL});
    return TRUE;
}

static gboolean browse_or_list(MsCall *call, GError **error)
{
    if (call->host->show_profiles && call->format == MS_FORMAT_TEXT)
        return call->host->show_profiles(call->host, error);
    return list(call, error);
}

static gboolean use(MsCall *call, GError **error)
{
    const char *name = ms_call_string(call, "profile");
    if (!name == !ms_call_flag(call, "none"))
        return ms_fail(error, MS_ERROR_USAGE, "usage", "give either a profile's name or --none");
    g_autoptr(MsStore) store = ms_store_open(error);
    g_autoptr(MsProfile) profile = store && name ? ms_profile_find(store, name, error) : NULL;
    if (*error || !ms_profile_set_default(store, profile, error))
        return FALSE;
    if (profile)
        ms_call_say(call, "\"%s\" is now the default profile.", profile->name);
    else
        ms_call_say(call, "There is now no default profile.");
    return ms_call_return(call, ms_json_build("{'default':%s}", profile ? profile->name : NULL));
}

static gboolean show(MsCall *call, GError **error)
{
    g_autoptr(MsProfile) profile = ms_call_profile(call, error);
    return profile && ms_call_return(call, ms_profiles_describe(profile, call->host->cancel));
}

static gboolean remove_profile(MsCall *call, GError **error)
{
    g_autoptr(MsProfile) profile = ms_call_profile(call, error);
    if (!profile)
        return FALSE;
    if (!ms_call_flag(call, "yes") &&
        !ms_host_confirm(call->host, "Delete the profile \"%s\" and all of its logins?",
                         profile->name)) {
        ms_error_set(error, MS_ERROR_USAGE, "not_confirmed",
                     "the profile \"%s\" was kept: deleting it needs a yes", profile->name);
        return ms_hint(error, "To delete it and its logins: monosurf profile rm '%s' --yes",
                       profile->name);
    }
    if (!ms_profiles_remove(profile, call->host->cancel, error))
        return FALSE;
    ms_call_say(call, "Deleted the profile \"%s\".", profile->name);
    return ms_call_return(call, ms_json_build("{'name':%s,'removed':true}", profile->name));
}

static const MsParam new_params[] = {
    {"name", MS_PARAM_TEXT, NULL, "Its name", MS_PARAM_POSITIONAL | MS_PARAM_REQUIRED},
    {"headed", MS_PARAM_FLAG, NULL, "Its browser shows a window"},
    {"port", MS_PARAM_TEXT, "N|auto",
     "Open a debugging port for DevTools or Playwright. Any account on this machine can use it"},
    {"idle", MS_PARAM_TEXT, "TIME",
     "Stop a headless browser after this long unused, or never (default: 30m)"},
    MS_BROWSER_PARAM,
    {0},
};

static const MsParam set_params[] = {
    {"headed", MS_PARAM_FLAG, NULL, "Its browser shows a window", .excludes = "window"},
    {"headless", MS_PARAM_FLAG, NULL, "Its browser shows none", .excludes = "window"},
    {"idle", MS_PARAM_TEXT, "TIME", "Stop a headless browser after this long unused, or never"},
    {0},
};

static const MsCommand commands[] = {
    {
        .path = "profile",
        .summary = "Manage profiles on a whole screen; without a terminal, list them",
        .details = "A profile keeps logins across stops and reboots, and its browser stays warm "
                   "between commands.",
        .examples = MS_EXAMPLES("profile"),
        .run = browse_or_list,
    },
    {
        .path = "profile new",
        .summary = "Create a profile",
        .params = {new_params},
        .examples = MS_EXAMPLES("profile new work", "profile new shared --headed --port auto"),
        .effect = MS_EFFECT_CHANGES,
        .run = create,
    },
    {
        .path = "profile set",
        .summary = "Make a profile visible or headless, or change its idle time",
        .details = "Its logins stay. A running browser is left as it is until its next start.",
        .params = {ms_profile_argument, set_params},
        .examples =
            MS_EXAMPLES("profile set work --headed", "profile set work --headless --idle never"),
        .effect = MS_EFFECT_CHANGES,
        .run = change,
    },
    {
        .path = "profile list",
        .summary = "List the profiles",
        .examples = MS_EXAMPLES("profile list"),
        .run = list,
    },
    {
        .path = "profile use",
        .summary = "Make a profile the default",
        .params = {MS_PARAMS({"profile", MS_PARAM_TEXT, NULL, "Its name", MS_PARAM_POSITIONAL,
                              .suggest = ms_profile_names},
                             {"none", MS_PARAM_FLAG, NULL, "Have no default"})},
        .examples = MS_EXAMPLES("profile use work", "profile use --none"),
        .effect = MS_EFFECT_CHANGES,
        .run = use,
    },
    {
        .path = "profile info",
        .summary = "Show a profile's state and settings",
        .params = {ms_profile_argument},
        .examples = MS_EXAMPLES("profile info work --json"),
        .run = show,
    },
    {
        .path = "profile rm",
        .summary = "Stop a profile, and delete it with all of its logins",
        .params = {MS_PARAMS({"profile", MS_PARAM_TEXT, NULL, "Its name",
                              MS_PARAM_POSITIONAL | MS_PARAM_REQUIRED, .suggest = ms_profile_names},
                             {"yes", MS_PARAM_FLAG, NULL, "Do not ask", .letter = 'y'})},
        .examples = MS_EXAMPLES("profile rm work"),
        .effect = MS_EFFECT_CHANGES,
        .run = remove_profile,
    },
    {0},
};

const MsFamily ms_profile_family = {"Browsers and profiles", 41, commands};
