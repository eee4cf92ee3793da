#include "keeper/keeper.h"

#include "base/error.h"
#include "browser/data-folder.h"
#include "browser/launch.h"
#include "keeper/pool.h"
#include "keeper/protocol.h"
#include "os/lock.h"
#include "os/socket.h"
#include "os/system.h"

#define CLOSE_SECONDS 10
#define REPORT_SECONDS 5

typedef struct {
    MsProfile *profile;
    gboolean headed;
    MsLock *lock;
    MsListener *listener;
    MsManaged *browser;
    MsRelay *relay;
    MsPool *pool;
    int reported_pid; /* -1 until the browser has answered */
    gboolean stopping;
} Keeper;

/* Somebody else may use the browser too: a person at its window, or a tool at its port. */
static gboolean is_shared(const Keeper *keeper)
{
    return keeper->headed || keeper->profile->port;
}

static MsJson *status(const Keeper *keeper)
{
    return ms_json_build(
        "{'protocol':%d,'pid':%d,'keeper_pid':%d,'headed':%i,'shared':%i,'clients':%d,'tabs':%d}",
        MS_KEEPER_PROTOCOL, ms_process_id(ms_managed_process(keeper->browser)), ms_process_own_id(),
        keeper->headed, is_shared(keeper), (int)ms_relay_count_clients(keeper->relay) - 1,
        (int)ms_pool_count_tabs(keeper->pool));
}

static void on_request(MsClient *client, int id, const char *method, const MsJson *params,
                       gpointer data)
{
    Keeper *keeper = data;
    g_autoptr(MsJson) result = NULL;
    if (g_str_equal(method, "Keeper.lease")) {
        ms_pool_lease(keeper->pool, client, id, ms_json_get_string(params, "origin"));
    } else if (g_str_equal(method, "Keeper.status")) {
        ms_client_reply(client, id, result = status(keeper));
    } else if (g_str_equal(method, "Keeper.stop")) {
        keeper->stopping |=
            !ms_json_get_boolean(params, "ifUnused") || ms_relay_count_clients(keeper->relay) == 1;
        ms_client_reply(client, id, result = ms_json_build("{'stopping':%i}", keeper->stopping));
    } else {
        ms_client_refuse(client, id, "the keeper has no such method");
    }
}

static void on_left(MsClient *client, gpointer data)
{
    ms_pool_release(((Keeper *)data)->pool, client);
}

static void on_event(const char *session, const char *method, const MsJson *params, gpointer data)
{
    ms_pool_handle_event(((Keeper *)data)->pool, session, method, params);
}

static void on_process_info(const MsJson *result, gpointer data)
{
    Keeper *keeper = data;
    keeper->reported_pid = 0;
    ms_json_foreach(process, ms_json_get(result, "processInfo"))
        if (g_strcmp0(ms_json_get_string(process, "type"), "browser") == 0)
            keeper->reported_pid = (int)ms_json_get_number(process, "id", 0);
}

/* The lock may be held by a keeper that is stopping, which is worth waiting for. */
static gboolean claim_profile(Keeper *keeper, const char *name, MsCancel *cancel,
                              MsDeadline deadline, GError **error)
{
    g_autoptr(MsStore) store = ms_store_open(error);
    g_autoptr(MsProfile) before = store ? ms_profile_find(store, name, error) : NULL;
    if (!before)
        return FALSE;
    g_autofree char *lock_path = ms_profile_path(before, MS_BROWSER_LOCK);
    g_autofree char *socket_path = ms_profile_path(before, MS_KEEPER_SOCKET);
    return (keeper->lock = ms_lock_acquire(lock_path, cancel, deadline, error)) &&
           (keeper->profile = ms_profile_find(store, name, error)) &&
           (keeper->listener = ms_listener_new(socket_path, error));
}

static gboolean start(Keeper *keeper, const char *name, const MsManagedOptions *options,
                      const MsHost *host, GError **error)
{
    static const MsRelayHandlers handlers = {on_request, on_left, on_event, ms_pool_events};
    if (!claim_profile(keeper, name, host->cancel, ms_deadline_in(MS_KEEPER_STOP_SECONDS), error))
        return FALSE;
    keeper->headed = keeper->profile->headed || options->headed;
    MsStream *stream = NULL;
    keeper->browser = ms_managed_start(keeper->profile, options, host, &stream, error);
    if (!keeper->browser)
        return FALSE;

    keeper->relay = ms_relay_new(stream, &handlers, keeper);
    keeper->pool = ms_pool_new(keeper->relay);
    if (!is_shared(keeper))
        ms_relay_call(keeper->relay, NULL, NULL, NULL, "Browser.setDownloadBehavior",
                      "{'behavior':'deny'}");
    ms_relay_call(keeper->relay, NULL, on_process_info, keeper, "SystemInfo.getProcessInfo", "{}");

    MsDeadline deadline = ms_deadline_in(MAX(options->timeout, MS_LAUNCH_SECONDS));
    while (keeper->reported_pid < 0) {
        if (!ms_relay_turn(keeper->relay, NULL, host->cancel, deadline, error)) {
            ms_managed_explain_failure(keeper->browser, error);
            return FALSE;
        }
    }
    return ms_managed_confirm(keeper->browser, keeper->reported_pid, error);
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

static MsDeadline idle_deadline(const Keeper *keeper)
{
    gboolean in_use = ms_relay_count_clients(keeper->relay) > 0 ||
                      (keeper->profile->port && ms_pool_is_shared(keeper->pool));
    if (in_use || keeper->headed || keeper->profile->idle_seconds == 0)
        return MS_NO_DEADLINE;
    return ms_deadline_in(keeper->profile->idle_seconds);
}

/* Returns whether the browser is still there. */
static gboolean serve(Keeper *keeper, MsCancel *cancel)
{
    MsDeadline idle = MS_NO_DEADLINE;
    for (;;) {
        MsDeadline chores = ms_pool_advance(keeper->pool);
        MsDeadline idle_from_now = idle_deadline(keeper);
        if (idle == MS_NO_DEADLINE && idle_from_now != MS_NO_DEADLINE)
            ms_system_release_memory();
        idle = idle_from_now == MS_NO_DEADLINE ? MS_NO_DEADLINE : MIN(idle, idle_from_now);
        if (keeper->stopping || ms_deadline_passed(idle) ||
            (keeper->headed && ms_pool_is_deserted(keeper->pool)))
            return TRUE;

        g_autoptr(GError) error = NULL;
        GPollFD caller = ms_listener_source(keeper->listener);
        if (!ms_relay_turn(keeper->relay, &caller, cancel, MIN(chores, idle), &error) &&
            !ms_error_is(error, "timeout"))
            return !ms_error_is(error, "closed");
        MsStream *client = caller.revents ? ms_listener_accept(keeper->listener) : NULL;
        if (client)
            ms_relay_add_client(keeper->relay, client);
    }
}

/* Only Browser.close, not SIGTERM, makes sure that fresh cookies reach the disk. */
static void close_browser(Keeper *keeper)
{
    MsDeadline deadline = ms_deadline_in(CLOSE_SECONDS);
    ms_relay_call(keeper->relay, NULL, NULL, NULL, "Browser.close", "{}");
    while (ms_relay_turn(keeper->relay, NULL, NULL, deadline, NULL))
        continue;
}

gboolean ms_keeper_run(const char *profile_name, const MsManagedOptions *options,
                       const MsHost *host, GError **error)
{
    MsStream *parent = ms_process_parent_stream();
    if (!parent)
        return ms_fail(error, MS_ERROR_USAGE, "usage", "a keeper is started by `monosurf start`");

    Keeper keeper = {.reported_pid = -1};
    gboolean started = start(&keeper, profile_name, options, host, error);
    if (started)
        report(g_steal_pointer(&parent), NULL);
    gboolean alive = started && serve(&keeper, host->cancel);

    g_clear_pointer(&keeper.listener, ms_listener_free);
    if (alive)
        close_browser(&keeper);
    g_clear_pointer(&keeper.pool, ms_pool_free);
    g_clear_pointer(&keeper.relay, ms_relay_free);
    if (keeper.browser)
        ms_managed_end(keeper.browser, alive ? MS_END_ASKED : MS_END_LOST);
    g_clear_pointer(&keeper.profile, ms_profile_free);
    g_clear_pointer(&keeper.lock, ms_lock_release);
    /* A failure is reported last, so that nothing of the attempt is left by then. */
    if (parent)
        report(parent, *error);
    return started;
}
