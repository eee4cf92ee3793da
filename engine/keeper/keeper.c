#include "keeper/keeper.h"

#include "base/error.h"
#include "browser/launch.h"
#include "browser/throwaway.h"
#include "keeper/control.h"
#include "keeper/server.h"

#define REPORT_SECONDS 5

typedef struct {
    MsLock *lock;
    MsListener *listener;
    /* One of these two. */
    MsManaged *managed;
    MsThrowaway *throwaway;
    MsServer *server;
} Keeper;

static gboolean start(Keeper *keeper, MsProfile *profile, const MsManagedOptions *options,
                      const MsHost *host, GError **error)
{
    MsServerSettings settings = {profile->headed || options->headed, profile->port != 0,
                                 profile->idle_seconds, !profile->id};
    MsStream *stream = NULL;
    if (profile->id)
        keeper->managed = ms_managed_start(profile, options, host, &stream, error);
    else
        keeper->throwaway = ms_throwaway_launch(
            options->browser, (MsLaunch){.pipe = &stream, .headed = settings.headed}, error);
    if (!stream)
        return FALSE;
    if (keeper->managed)
        settings.headed = ms_managed_is_headed(keeper->managed);

    MsDeadline deadline = ms_deadline_in(ms_managed_launch_seconds(options));
    keeper->server = ms_server_new(stream, settings, host->cancel, deadline, error);
    if (keeper->server)
        return !keeper->managed ||
               ms_managed_confirm(keeper->managed, ms_server_browser_pid(keeper->server), error);
    if (keeper->managed)
        ms_managed_explain_failure(keeper->managed, error);
    else
        ms_throwaway_explain_failure(keeper->throwaway, error);
    return FALSE;
}

static void finish(Keeper *keeper, gboolean browser_alive)
{
    g_clear_pointer(&keeper->listener, ms_listener_free);
    if (keeper->managed && browser_alive)
        ms_server_close_browser(keeper->server, ms_managed_drops_session_cookies(keeper->managed));
    g_clear_pointer(&keeper->server, ms_server_free);
    if (keeper->managed)
        ms_managed_end(keeper->managed, browser_alive ? MS_END_ASKED : MS_END_LOST);
    g_clear_pointer(&keeper->throwaway, ms_throwaway_free);
    g_clear_pointer(&keeper->lock, ms_lock_release);
}

/* Takes over the stream. */
static void report(MsStream *stream, const GError *error)
{
    g_autoptr(MsStream) parent = stream;
    g_autoptr(GString) message = g_string_new(NULL);
    if (error)
        ms_json_write_format(message, "{'exit':%d,'code':%s,'message':%s,'hint':%s}",
                             ms_error_get_code(error), ms_error_get_reason(error), error->message,
                             ms_error_get_hint(error));
    else
        g_string_append(message, "{}");
    ms_stream_write_all(parent, message->str, message->len + 1, NULL,
                        ms_deadline_in(REPORT_SECONDS));
}

gboolean ms_keeper_run(MsProfile *profile, const MsManagedOptions *options, const MsHost *host,
                       GError **error)
{
    MsStream *parent = ms_process_parent_stream();
    if (!parent)
        return ms_fail(error, MS_ERROR_USAGE, "usage", "a keeper is started by `monosurf start`");

    Keeper keeper = {0};
    if (ms_keeper_claim(profile, host->cancel, &keeper.lock, &keeper.listener, error) &&
        (!keeper.listener || start(&keeper, profile, options, host, error))) {
        report(parent, NULL);
        finish(&keeper,
               keeper.server && ms_server_run(keeper.server, keeper.listener, host->cancel));
        return TRUE;
    }
    /* A failure is reported last, so that nothing of the attempt is left by then. */
    finish(&keeper, FALSE);
    report(parent, *error);
    return FALSE;
}
