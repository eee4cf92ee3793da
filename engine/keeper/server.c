#include "keeper/server.h"

#include "base/error.h"
#include "cookie/cookie-json.h"
#include "keeper/holds.h"
#include "keeper/pool.h"
#include "keeper/protocol.h"
#include "os/process.h"
#include "os/system.h"

#define CLOSE_SECONDS 10
#define LONGEST_COOKIE_SECONDS (400 * 24 * 3600)

struct MsServer {
    MsServerSettings settings;
    MsRelay *relay;
    MsPool *pool;
    MsHolds *holds;
    int pid; /* -1 until the browser has answered */
    gboolean stopping;
};

/* Somebody else may use the browser too: a person at its window, or a tool at its port. */
static gboolean is_shared(const MsServer *server)
{
    return server->settings.headed || server->settings.has_port;
}

static MsJson *status(const MsServer *server)
{
    return ms_json_build(
        "{'protocol':%d,'pid':%d,'keeper_pid':%d,'headed':%i,'shared':%i,'clients':%d,'tabs':%d}",
        MS_KEEPER_PROTOCOL, server->pid, ms_process_own_id(), server->settings.headed,
        is_shared(server), (int)ms_relay_count_clients(server->relay) - 1,
        (int)ms_pool_count_tabs(server->pool));
}

static gboolean is_unused(const MsServer *server)
{
    return ms_relay_count_clients(server->relay) == 1 &&
           (server->settings.for_one_session ||
            (ms_holds_count(server->holds) == 0 &&
             !(is_shared(server) && ms_pool_is_shared(server->pool))));
}

static void on_request(MsClient *client, int id, const char *method, const MsJson *params,
                       gpointer data)
{
    MsServer *server = data;
    g_autoptr(MsJson) result = NULL;
    if (g_str_equal(method, "Keeper.lease")) {
        ms_pool_lease(server->pool, client, id, ms_json_get_string(params, "origin"));
    } else if (g_str_equal(method, "Keeper.status")) {
        ms_client_reply(client, id, result = status(server));
    } else if (g_str_equal(method, "Keeper.stop")) {
        server->stopping |= !ms_json_get_boolean(params, "ifUnused") || is_unused(server);
        ms_client_reply(client, id, result = ms_json_build("{'stopping':%i}", server->stopping));
    } else if (!ms_holds_answer(server->holds, client, id, method, params)) {
        ms_client_refuse(client, id, "the keeper has no such method");
    }
}

static void on_left(MsClient *client, gpointer data)
{
    ms_pool_release(((MsServer *)data)->pool, client);
    ms_holds_release(((MsServer *)data)->holds, client);
}

static gboolean overhear(const MsRelayEvent *event, gpointer data)
{
    return ms_holds_overhear(((MsServer *)data)->holds, event);
}

static void on_event(const char *session, const char *method, const MsJson *params, gpointer data)
{
    ms_pool_handle_event(((MsServer *)data)->pool, session, method, params);
}

static void on_process_info(const MsJson *result, gpointer data)
{
    MsServer *server = data;
    server->pid = 0;
    ms_json_foreach(process, ms_json_get(result, "processInfo"))
        if (g_strcmp0(ms_json_get_string(process, "type"), "browser") == 0)
            server->pid = (int)ms_json_get_number(process, "id", 0);
}

MsServer *ms_server_new(MsStream *browser, MsServerSettings settings, MsCancel *cancel,
                        MsDeadline deadline, GError **error)
{
    static const MsRelayHandlers handlers = {on_request, on_left, on_event, ms_pool_events,
                                             overhear};
    g_autoptr(MsServer) server = g_new0(MsServer, 1);
    server->settings = settings;
    server->pid = -1;
    server->relay = ms_relay_new(browser, &handlers, server);
    MsTabPlacement behind = settings.for_one_session ? MS_FOREGROUND_TAB : MS_BACKGROUND_TAB;
    MsTabPlacement placement = settings.headed ? behind : MS_HEADLESS_TAB;
    server->pool = ms_pool_new(server->relay, placement, !settings.for_one_session);
    server->holds = ms_holds_new(server->relay, (MsHoldSettings){is_shared(server), placement});
    if (!is_shared(server))
        ms_relay_call(server->relay, NULL, NULL, NULL, "Browser.setDownloadBehavior",
                      "{'behavior':'deny'}");
    ms_relay_call(server->relay, NULL, on_process_info, server, "SystemInfo.getProcessInfo", "{}");

    while (server->pid < 0)
        if (!ms_relay_turn(server->relay, NULL, cancel, deadline, error))
            return NULL;
    return g_steal_pointer(&server);
}

void ms_server_free(MsServer *server)
{
    ms_holds_free(server->holds);
    ms_pool_free(server->pool);
    ms_relay_free(server->relay);
    g_free(server);
}

int ms_server_browser_pid(const MsServer *server)
{
    return server->pid;
}

static MsDeadline idle_deadline(const MsServer *server)
{
    gboolean in_use = ms_relay_count_clients(server->relay) > 0 ||
                      ms_holds_count(server->holds) > 0 ||
                      (server->settings.has_port && ms_pool_is_shared(server->pool));
    if (in_use || server->settings.headed || server->settings.idle_seconds == 0)
        return MS_NO_DEADLINE;
    return ms_deadline_in(server->settings.idle_seconds);
}

static gboolean is_deserted(const MsServer *server)
{
    if (server->settings.for_one_session && ms_relay_count_clients(server->relay) == 0 &&
        ms_holds_are_over(server->holds))
        return TRUE;
    return server->settings.headed && ms_pool_is_deserted(server->pool);
}

gboolean ms_server_run(MsServer *server, MsListener *listener, MsCancel *cancel)
{
    MsDeadline idle = MS_NO_DEADLINE;
    for (;;) {
        MsDeadline expiry = ms_holds_advance(server->holds);
        MsDeadline chores = ms_pool_advance(server->pool);
        MsDeadline idle_from_now = idle_deadline(server);
        if (idle == MS_NO_DEADLINE && idle_from_now != MS_NO_DEADLINE)
            ms_system_release_memory();
        idle = idle_from_now == MS_NO_DEADLINE ? MS_NO_DEADLINE : MIN(idle, idle_from_now);
        if (server->stopping || ms_deadline_passed(idle) || is_deserted(server))
            return TRUE;

        g_autoptr(GError) error = NULL;
        GPollFD caller = ms_listener_source(listener);
        if (!ms_relay_turn(server->relay, &caller, cancel, MIN(MIN(chores, expiry), idle),
                           &error) &&
            !ms_error_is(error, "timeout"))
            return !ms_error_is(error, "closed");
        MsStream *client = caller.revents ? ms_listener_accept(listener) : NULL;
        if (client)
            ms_relay_add_client(server->relay, client);
    }
}

static void ask_to_close(G_GNUC_UNUSED const MsJson *result, gpointer relay)
{
    ms_relay_call(relay, NULL, NULL, NULL, "Browser.close", "{}");
}

static void date_session_cookies(const MsJson *result, gpointer relay)
{
    g_autoptr(GPtrArray) cookies = ms_cookies_from_json(ms_json_get(result, "cookies"), NULL);
    g_autoptr(GPtrArray) dated = g_ptr_array_new();
    for (guint i = 0; cookies && i < cookies->len; i++) {
        MsCookie *cookie = cookies->pdata[i];
        if (cookie->expires > 0 || !*cookie->host)
            continue;
        cookie->expires = (double)g_get_real_time() / G_USEC_PER_SEC + LONGEST_COOKIE_SECONDS;
        g_ptr_array_add(dated, cookie);
    }
    g_autoptr(MsSecretJson) params = ms_cookies_to_json(dated);
    ms_relay_call(relay, NULL, ask_to_close, relay, "Storage.setCookies", "{'cookies':%p}", params);
}

void ms_server_close_browser(MsServer *server, gboolean drops_session_cookies)
{
    MsDeadline deadline = ms_deadline_in(CLOSE_SECONDS);
    if (drops_session_cookies)
        ms_relay_call(server->relay, NULL, date_session_cookies, server->relay,
                      "Storage.getCookies", "{}");
    else
        ask_to_close(NULL, server->relay);
    while (ms_relay_turn(server->relay, NULL, NULL, deadline, NULL))
        continue;
}
