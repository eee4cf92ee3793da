#include "base/error.h"
#include "base/text.h"
#include "bridge/arming.h"
#include "bridge/install.h"
#include "command/login-call.h"
#include "command/render.h"
#include "command/session-params.h"
#include "store/key.h"

#define ARMED_SECONDS (5 * 60)

static const char *const browser_columns[] = {"browser", "registered", "manifest", NULL};

static void announce(const MsLoginCall *login, double seconds)
{
    const MsHost *host = login->call->host;
    g_autofree char *site = login->rules ? ms_login_call_name_site(login) : g_strdup("any site");
    g_autofree char *time = seconds == 0    ? g_strdup("until it is stopped")
                            : seconds < 120 ? g_strdup_printf("for %g s", seconds)
                                            : g_strdup_printf("for %.0f min", seconds / 60);
    ms_host_note(host,
                 "armed %s, to take a login for %s into profile \"%s\". Open the site in your "
                 "browser, click the MonoSurf extension, and press Sync",
                 time, site, login->profile->name);
    g_autoptr(GError) problem = NULL;
    if (!ms_bridge_check(&problem))
        ms_host_note(host, "%s. %s", problem->message, ms_error_get_hint(problem));
}

static MsJson *take_sync(MsLoginCall *login, MsBridge *bridge, GError **error)
{
    g_autoptr(MsJson) stored = ms_bridge_await(bridge, login->call->host->cancel, error);
    if (!stored || !ms_login_call_load_site(login, ms_json_get_string(stored, "domain"), error))
        return NULL;
    ms_login_call_warn_of_live_login(login, stored);
    return g_steal_pointer(&stored);
}

static gboolean take_one(MsLoginCall *login, MsBridge *bridge, GError **error)
{
    if (ms_call_return(login->call, take_sync(login, bridge, error))) {
        g_autofree char *line = ms_login_describe_import(login->call->result);
        ms_call_say(login->call, "%s", line);
        return TRUE;
    }
    if (!ms_error_is(*error, "timeout"))
        return FALSE;
    g_clear_error(error);
    ms_error_set(error, MS_ERROR_TIMEOUT, "timeout", "no Sync came in time");
    return ms_hint(error, "Arm the bridge again. If the extension cannot reach MonoSurf, see "
                          "`monosurf bridge status`");
}

static gboolean take_all(MsLoginCall *login, MsBridge *bridge, GError **error)
{
    while (!*error) {
        g_autoptr(MsJson) stored = take_sync(login, bridge, error);
        if (stored) {
            g_autofree char *line = ms_login_describe_import(stored);
            ms_call_emit(login->call, stored, line, error);
        } else if (*error && ms_error_is(*error, "signed_out")) {
            ms_host_note(login->call->host, "%s", (*error)->message);
            g_clear_error(error);
        }
    }
    if (ms_error_is(*error, "disarmed"))
        g_clear_error(error);
    return !*error;
}

/* A mistyped "install" would otherwise pass for a host name. */
static gboolean check_not_a_slip(const char *domain, GError **error)
{
    g_auto(GStrv) words = ms_command_next_words("bridge");
    const char *meant =
        strchr(domain, '.') ? NULL : ms_text_nearest(domain, (const char *const *)words);
    if (!meant)
        return TRUE;
    ms_error_set(error, MS_ERROR_USAGE, "usage", "bridge has no command \"%s\"", domain);
    return ms_hint(error, "Did you mean `monosurf bridge %s`?", meant);
}

static gboolean arm(MsCall *call, GError **error)
{
    const char *domain = ms_call_string(call, "domain");
    gboolean keep = ms_call_flag(call, "keep");
    double seconds =
        keep || ms_call_value(call, "for") ? ms_call_number(call, "for") : ARMED_SECONDS;
    g_auto(MsLoginCall) login = {0};
    if ((domain && !check_not_a_slip(domain, error)) ||
        !ms_login_call_open(&login, call, MS_PROFILE_CHOSEN_OR_MADE, error) ||
        (domain && !ms_login_call_load_site(&login, domain, error)) ||
        !ms_key_prepare(login.store, error))
        return FALSE;
    g_autoptr(MsBridge) bridge = ms_bridge_arm(login.store, login.profile, domain, seconds, error);
    if (!bridge)
        return FALSE;
    announce(&login, seconds);
    return (keep ? take_all : take_one)(&login, bridge, error);
}

static gboolean stop(MsCall *call, GError **error)
{
    g_autoptr(MsStore) store = ms_store_open(error);
    if (!store || !ms_call_return(call, ms_bridge_list(store, error)) ||
        !ms_bridge_disarm(store, NULL, NULL, error))
        return FALSE;
    ms_bridge_wake_all();
    ms_call_say(call, ms_json_first(call->result) ? "Disarmed." : "No bridge was armed.");
    return TRUE;
}

static void warn_of_confinement(const MsCall *call, const MsJson *browsers)
{
    ms_json_foreach(browser, browsers) {
        const char *confinement = ms_json_get_string(browser, "confinement");
        if (confinement)
            ms_host_note(call->host,
                         "Sync may not work in the %s of %s, whose sandbox usually cannot start "
                         "the native host. Use `monosurf login DOMAIN` instead",
                         confinement, ms_json_get_string(browser, "browser"));
    }
}

static gboolean install(MsCall *call, GError **error)
{
    g_autoptr(MsJson) browsers = ms_bridge_install(ms_call_string(call, "user-data-dir"), error);
    if (!browsers || !ms_bridge_check(error))
        return FALSE;
    g_autofree char *folder = ms_bridge_extension_folder();
    ms_render_table(ms_call_text(call), browsers, browser_columns);
    ms_call_say(call,
                "\nNow load the extension, once:\n"
                "  1. Open chrome://extensions, and turn on Developer mode.\n"
                "  2. Choose \"Load unpacked\", and pick %s\n"
                "Then run `monosurf bridge DOMAIN`, and press Sync on that site.",
                folder);
    warn_of_confinement(call, browsers);
    return ms_call_return(call, ms_json_build("{'extension':%s,'extension_id':%s,'browsers':%p}",
                                              folder, MS_EXTENSION_ID, browsers));
}

static gboolean uninstall(MsCall *call, GError **error)
{
    if (!ms_call_return(call, ms_bridge_uninstall(ms_call_string(call, "user-data-dir"), error)))
        return FALSE;
    ms_json_foreach(browser, call->result)
        ms_call_say(call, "Removed %s", ms_json_get_string(browser, "manifest"));
    if (!ms_call_string(call, "user-data-dir") && ms_bridge_is_installed())
        ms_call_say(call, "The system's package keeps its browsers connected. Remove the extension "
                          "on chrome://extensions.");
    else
        ms_call_say(call, ms_json_first(call->result)
                              ? "Remove the extension on chrome://extensions. Your logins stay."
                              : "No browser had the native host.");
    return TRUE;
}

static void say_armed(MsCall *call, const MsJson *armed)
{
    ms_json_foreach(bridge, armed) {
        const char *domain = ms_json_get_string(bridge, "domain");
        double seconds = ms_json_get_number(bridge, "seconds_left", -1);
        g_autofree char *time =
            seconds < 0 ? g_strdup("until stopped") : g_strdup_printf("%.0f s left", seconds);
        ms_call_say(call, "Armed: %s, profile \"%s\", %s", domain ? domain : "any site",
                    ms_json_get_string(bridge, "profile"), time);
    }
    if (!ms_json_first(armed))
        ms_call_say(call, "Not armed.");
}

static gboolean status(MsCall *call, GError **error)
{
    g_autoptr(MsStore) store = ms_store_open(error);
    g_autoptr(MsJson) armed = store ? ms_bridge_list(store, error) : NULL;
    if (!armed)
        return FALSE;
    g_autoptr(MsJson) browsers = ms_bridge_registrations(ms_call_string(call, "user-data-dir"));
    g_autofree char *folder = ms_bridge_extension_folder();
    g_autoptr(GError) problem = NULL;
    if (ms_bridge_check(&problem))
        ms_call_say(call, "The native host works. The extension is in %s", folder);
    else
        ms_call_say(call, "Not ready: %s. %s.", problem->message, ms_error_get_hint(problem));
    ms_render_table(ms_call_text(call), browsers, browser_columns);
    say_armed(call, armed);
    warn_of_confinement(call, browsers);
    return ms_call_return(
        call, ms_json_build("{'installed':%i,'problem':%s,'extension':%s,'extension_id':%s,"
                            "'browsers':%p,'armed':%p}",
                            !problem, problem ? problem->message : NULL, folder, MS_EXTENSION_ID,
                            browsers, armed));
}

static const MsParam arm_params[] = {
    {"domain", MS_PARAM_DOMAIN, NULL, "The site; any site if left out", MS_PARAM_POSITIONAL},
    {"keep", MS_PARAM_FLAG, NULL, "Take every Sync, until stopped", .excludes = "time"},
    {"for", MS_PARAM_DURATION, "TIME", "Wait this long, instead of 5 minutes", .excludes = "time"},
    {0},
};

static const MsParam one_browser[] = {
    {"user-data-dir", MS_PARAM_FILE, "DIR", "Only the browser that runs with this data folder"},
    {0},
};

static const MsCommand commands[] = {
    {
        .path = "bridge",
        .summary = "Wait for a login from the extension's Sync button",
        .details = "A Sync saves the site's cookies in the profile, and grants read. The bridge is "
                   "armed only while this command runs.",
        .params = {arm_params, ms_profile_params},
        .examples = MS_EXAMPLES("bridge x.com", "bridge --keep --profile work"),
        .effect = MS_EFFECT_CHANGES,
        .run = arm,
    },
    {
        .path = "bridge install",
        .summary = "Connect your everyday browsers, and unpack the extension",
        .params = {one_browser},
        .examples = MS_EXAMPLES("bridge install"),
        .effect = MS_EFFECT_CHANGES,
        .run = install,
    },
    {
        .path = "bridge uninstall",
        .summary = "Disconnect them again",
        .params = {one_browser},
        .examples = MS_EXAMPLES("bridge uninstall"),
        .effect = MS_EFFECT_CHANGES,
        .run = uninstall,
    },
    {
        .path = "bridge status",
        .summary = "Show what is connected and what is armed",
        .params = {one_browser},
        .examples = MS_EXAMPLES("bridge status"),
        .run = status,
    },
    {
        .path = "bridge stop",
        .summary = "Disarm every bridge",
        .examples = MS_EXAMPLES("bridge stop"),
        .effect = MS_EFFECT_CHANGES,
        .run = stop,
    },
    {0},
};

const MsFamily ms_bridge_family = {"Logins", 31, commands};
