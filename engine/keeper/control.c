#include "keeper/control.h"

#include "base/error.h"
#include "browser/data-folder.h"
#include "browser/launch.h"
#include "browser/pin.h"
#include "cdp/channel.h"
#include "keeper/protocol.h"
#include "os/system.h"

/* Held from a look at the socket until the browser's lock is taken, so that the look stays true. */
#define CLAIM_LOCK "claim.lock"
/* A keeper that is stopping has killed its browser by then. */
#define UNREACHABLE_SECONDS 30
#define SIGN_IN_LOCK "sign-in.lock"
/* Somebody who only looks at that lock holds it for a moment. */
#define GLANCE_SECONDS 0.25
#define STATUS_SECONDS 10
/* A keeper can stop, or turn out to be dying, just as a command reaches it. */
#define ATTEMPTS 4

static MsLock *lock_in_profile(const MsProfile *profile, const char *name, MsCancel *cancel,
                               MsDeadline deadline, GError **error)
{
    g_autofree char *folder = ms_profile_path(profile, NULL);
    g_autofree char *path = ms_profile_path(profile, name);
    return ms_folder_ensure(folder, error) ? ms_lock_acquire(path, cancel, deadline, error) : NULL;
}

MsLock *ms_keeper_hold_for_sign_in(const MsProfile *profile, GError **error)
{
    MsLock *lock =
        lock_in_profile(profile, SIGN_IN_LOCK, NULL, ms_deadline_in(GLANCE_SECONDS), error);
    if (ms_error_is(*error, "timeout")) {
        g_clear_error(error);
        ms_error_set(error, MS_ERROR_FAILED, "signing_in",
                     "a sign-in window is open in the profile \"%s\"", profile->name);
        ms_error_set_hint(error, "Finish signing in, or close that window, and try again");
    }
    return lock;
}

gboolean ms_keeper_check_no_sign_in(const MsProfile *profile, GError **error)
{
    g_autoptr(MsLock) glance = ms_keeper_hold_for_sign_in(profile, error);
    return glance != NULL;
}

/* The browser is asked too: one that was just killed takes a moment to hang up on its keeper. */
static MsJson *ask_status(MsCdp *cdp, MsDeadline deadline, GError **error)
{
    int status = ms_cdp_send(cdp, NULL, "Keeper.status", "{}");
    g_autoptr(MsJson) alive = ms_cdp_call(cdp, NULL, deadline, error, "Target.getTargetInfo", "{}");
    return alive ? ms_cdp_await(cdp, status, deadline, error) : NULL;
}

MsCdp *ms_keeper_dial(const MsProfile *profile, MsCancel *cancel)
{
    g_autofree char *path = ms_profile_path(profile, MS_KEEPER_SOCKET);
    MsStream *stream = ms_socket_connect(path);
    return stream ? ms_cdp_new(stream, cancel) : NULL;
}

/* Takes over the stream, on which a new keeper says how its start went. */
static gboolean await_report(MsStream *stream, MsCancel *cancel, MsDeadline deadline,
                             GError **error)
{
    g_autoptr(MsChannel) channel = ms_channel_new(stream);
    GPollFD sources[MS_CHANNEL_SOURCES];
    const char *text = NULL;
    gsize length = 0;
    while (!text) {
        if (!ms_wait(sources, ms_channel_sources(channel, sources), cancel, deadline, error) ||
            !ms_channel_receive(channel, error)) {
            g_prefix_error(error, "the profile's keeper did not start: ");
            return FALSE;
        }
        text = ms_channel_next(channel, &length, NULL);
    }
    g_autoptr(MsJson) report = ms_json_parse(text, (gssize)length, MS_JSON_LENIENT, error);
    const char *message = ms_json_get_string(report, "message");
    if (!message)
        return report != NULL;
    ms_error_set(error, (MsErrorCode)ms_json_get_number(report, "exit", MS_ERROR_FAILED),
                 g_intern_string(ms_json_get_string(report, "code")), "%s", message);
    if (ms_json_get_string(report, "hint"))
        ms_error_set_hint(error, "%s", ms_json_get_string(report, "hint"));
    return FALSE;
}

static gboolean spawn_keeper(const MsProfile *profile, const MsManagedOptions *options,
                             MsCancel *cancel, MsDeadline deadline, GError **error)
{
    g_autofree char *program = ms_system_program_path("monosurf");
    g_autofree char *browser = g_strconcat("--browser=", options->browser, NULL);
    g_autofree char *timeout =
        g_strdup_printf("--timeout=%" G_GINT64_FORMAT "ms",
                        (gint64)(ms_managed_launch_seconds(options) * 1000) + 1);
    g_autofree char *log_path = ms_profile_path(profile, "keeper.log");
    MsStream *stream = NULL;
    MsSpawn spawn = {
        .argv = (const char *[]){program, "keeper", profile->name, timeout,
                                 profile->id ? "--throwaway=false" : "--throwaway",
                                 options->headed ? "--headed" : "--headed=false",
                                 options->allow_change ? "--allow-binary-change"
                                                       : "--allow-binary-change=false",
                                 options->browser ? browser : NULL, NULL},
        .log_path = log_path,
        .stream = &stream,
    };
    g_autoptr(MsProcess) keeper = ms_process_spawn(&spawn, error);
    return keeper && await_report(stream, cancel, deadline, error);
}

/* Of the commands that find the profile stopped, one starts it while the others wait. */
static gboolean ensure_started(const MsProfile *profile, const MsManagedOptions *options,
                               MsCancel *cancel, MsDeadline deadline, GError **error)
{
    g_autoptr(MsLock) starting =
        lock_in_profile(profile, MS_KEEPER_START_LOCK, cancel, deadline, error);
    g_autoptr(MsCdp) running = starting ? ms_keeper_dial(profile, cancel) : NULL;
    if (!starting || running)
        return running != NULL;
    return ms_keeper_check_no_sign_in(profile, error) &&
           spawn_keeper(profile, options, cancel, deadline, error);
}

/* A keeper that neither answers nor stops has lost its socket. It ends with its browser. */
static MsLock *take_browser(const MsProfile *profile, gboolean spare_sign_in, MsCancel *cancel,
                            GError **error)
{
    MsLock *lock = lock_in_profile(profile, MS_BROWSER_LOCK, cancel,
                                   ms_deadline_in(UNREACHABLE_SECONDS), error);
    if (!ms_error_is(*error, "timeout"))
        return lock;
    g_clear_error(error);
    gboolean found = FALSE;
    if ((spare_sign_in && !ms_keeper_check_no_sign_in(profile, error)) ||
        !ms_managed_end_stray(profile, cancel, &found, error))
        return NULL;
    return lock_in_profile(profile, MS_BROWSER_LOCK, cancel,
                           ms_deadline_in(MS_KEEPER_STOP_SECONDS - UNREACHABLE_SECONDS), error);
}

gboolean ms_keeper_claim(const MsProfile *profile, MsCancel *cancel, MsLock **lock,
                         MsListener **listener, GError **error)
{
    g_autoptr(MsLock) claiming =
        lock_in_profile(profile, CLAIM_LOCK, cancel, ms_deadline_in(MS_KEEPER_STOP_SECONDS), error);
    g_autoptr(MsCdp) other = claiming ? ms_keeper_dial(profile, cancel) : NULL;
    if (!claiming || other)
        return other != NULL;
    g_autofree char *path = ms_profile_path(profile, MS_KEEPER_SOCKET);
    *lock = take_browser(profile, TRUE, cancel, error);
    *listener = *lock ? ms_listener_new(path, error) : NULL;
    return *listener != NULL;
}

/* Sets `reason` to why the running keeper will not do, or leaves it NULL. A `fresh` one has just
 * written a newer pin than `profile` holds. */
static gboolean find_mismatch(const MsProfile *profile, const MsManagedOptions *options,
                              const MsJson *status, gboolean fresh, const char **reason,
                              GError **error)
{
    if (!fresh && options->browser && g_strcmp0(options->browser, profile->browser_path) != 0) {
        g_autoptr(MsBrowser) browser =
            ms_pin_choose_browser(profile, options->browser, FALSE, options->allow_change, error);
        if (!browser)
            return FALSE;
        if (profile->browser_kind && !g_str_equal(browser->kind, profile->browser_kind))
            *reason = "in another browser";
    }
    if (ms_json_get_number(status, "protocol", 0) != MS_KEEPER_PROTOCOL)
        *reason = "under another version of MonoSurf";
    else if (options->headed && !ms_json_get_boolean(status, "headed"))
        *reason = "without a window";
    return TRUE;
}

static gboolean make_way(MsCdp *cdp, const MsProfile *profile, const MsManagedOptions *options,
                         const char *reason, MsDeadline deadline, GError **error)
{
    if (options->headed && !ms_browser_check_display(error))
        return FALSE;
    g_autoptr(MsJson) answer =
        ms_cdp_call(cdp, NULL, deadline, error, "Keeper.stop", "{'ifUnused':true}");
    if (!answer || ms_json_get_boolean(answer, "stopping"))
        return answer != NULL;
    ms_error_set(
        error, MS_ERROR_FAILED, "profile_in_use",
        "the profile \"%s\" is running %s, and another command or somebody's tab is using it",
        profile->name, reason);
    return ms_hint(error, "Try again when that has ended, or run `monosurf stop --profile '%s'`",
                   profile->name);
}

static MsJson *greet(MsCdp *cdp, const MsProfile *profile, const MsManagedOptions *options,
                     GError **error)
{
    MsJson *status = ask_status(cdp, ms_deadline_in(ms_managed_launch_seconds(options)), error);
    if (ms_error_is(*error, "timeout")) {
        g_clear_error(error);
        ms_error_set(error, MS_ERROR_TIMEOUT, "timeout",
                     "the browser of the profile \"%s\" does not answer", profile->name);
        ms_error_set_hint(error, "If it stays so, end it with `monosurf stop --profile '%s'`",
                          profile->name);
    }
    return status;
}

/* A browser whose launcher was killed can take the folder between our look and our launch. The
 * next keeper finds it, and ends it. */
static gboolean may_try_again(const MsProfile *profile, const GError *error)
{
    if (!ms_error_is(error, "launch_failed") && !ms_error_is(error, "profile_in_use"))
        return !error || ms_error_is(error, "browser_gone");
    g_autoptr(MsCdp) keeper = ms_keeper_dial(profile, NULL);
    g_autoptr(MsProcess) stray = keeper ? NULL : ms_data_folder_find_browser(profile, 0);
    return stray != NULL;
}

MsCdp *ms_keeper_connect(const MsProfile *profile, const MsManagedOptions *options,
                         const MsHost *host, MsJson **status, GError **error)
{
    MsDeadline deadline =
        ms_deadline_in(ms_managed_launch_seconds(options) + MS_KEEPER_STOP_SECONDS);
    gboolean fresh = FALSE;
    for (int attempt = 0; attempt < ATTEMPTS && may_try_again(profile, *error); attempt++) {
        g_clear_error(error);
        g_autoptr(MsCdp) cdp = ms_keeper_dial(profile, host->cancel);
        if (!cdp && (fresh = ensure_started(profile, options, host->cancel, deadline, error)))
            cdp = ms_keeper_dial(profile, host->cancel);
        g_autoptr(MsJson) answer = cdp ? greet(cdp, profile, options, error) : NULL;

        const char *mismatch = NULL;
        if (!answer || !find_mismatch(profile, options, answer, fresh, &mismatch, error))
            continue;
        if (!mismatch) {
            *status = g_steal_pointer(&answer);
            return g_steal_pointer(&cdp);
        }
        make_way(cdp, profile, options, mismatch, deadline, error);
    }
    if (!*error)
        ms_error_set(error, MS_ERROR_BROWSER, "browser_gone", "the profile's browser keeps ending");
    return NULL;
}

MsJson *ms_keeper_status(const MsProfile *profile, MsCancel *cancel)
{
    g_autoptr(MsCdp) cdp = ms_keeper_dial(profile, cancel);
    return cdp ? ask_status(cdp, ms_deadline_in(STATUS_SECONDS), NULL) : NULL;
}

MsLock *ms_keeper_stop(const MsProfile *profile, MsCancel *cancel, gboolean *was_running,
                       GError **error)
{
    MsDeadline deadline = ms_deadline_in(MS_KEEPER_STOP_SECONDS);
    g_autoptr(MsLock) no_start =
        lock_in_profile(profile, MS_KEEPER_START_LOCK, cancel, deadline, error);
    g_autoptr(MsLock) no_claim =
        no_start ? lock_in_profile(profile, CLAIM_LOCK, cancel, deadline, error) : NULL;
    if (!no_claim)
        return NULL;
    g_autoptr(MsCdp) cdp = ms_keeper_dial(profile, cancel);
    g_autoptr(MsJson) status =
        cdp ? ms_cdp_call(cdp, NULL, deadline, NULL, "Keeper.status", "{}") : NULL;
    int pid = (int)ms_json_get_number(status, "keeper_pid", 0);
    g_autoptr(MsProcess) keeper = pid ? ms_process_find(pid) : NULL;
    if (status)
        ms_json_free(ms_cdp_call(cdp, NULL, deadline, NULL, "Keeper.stop", "{}"));

    g_autoptr(MsLock) lock = take_browser(profile, FALSE, cancel, error);
    gboolean stray = FALSE;
    if (!lock || (!status && !ms_managed_end_stray(profile, cancel, &stray, error))) {
        g_prefix_error(error, "cannot stop the profile \"%s\": ", profile->name);
        return NULL;
    }
    if (keeper)
        ms_process_wait(keeper, deadline);
    if (was_running)
        *was_running = status || stray;
    return g_steal_pointer(&lock);
}
