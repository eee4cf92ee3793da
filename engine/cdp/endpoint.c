#include "cdp/endpoint.h"

#include "base/error.h"
#include "base/file.h"
#include "base/json.h"
#include "base/url.h"
#include "cdp/link.h"
#include "cdp/websocket.h"

#define MAX_ANSWER MS_MIB

typedef struct {
    MsLink *link;
    GString *body;
    MsCancel *done;
    GError *failure;
} Request;

static void on_opened(G_GNUC_UNUSED gpointer data)
{
}

static gboolean on_received(const char *bytes, gsize length, G_GNUC_UNUSED gboolean last,
                            gpointer data)
{
    return g_string_append_len(((Request *)data)->body, bytes, (gssize)length)->len <= MAX_ANSWER;
}

static gpointer run_request(gpointer data)
{
    Request *request = data;
    ms_link_run(request->link, &request->failure);
    ms_cancel_trigger(request->done);
    return NULL;
}

static GString *get(GUri *url, MsCancel *cancel, MsDeadline deadline, GError **error)
{
    static const MsLinkHandlers handlers = {on_opened, on_received, NULL};
    g_autoptr(GString) body = g_string_new(NULL);
    g_autoptr(MsCancel) done = ms_cancel_new();
    Request request = {.body = body, .done = done};
    g_autoptr(MsLink) link = request.link = ms_link_new(url, &handlers, &request, error);
    if (!link)
        return NULL;

    GThread *thread = g_thread_new("discovery", run_request, &request);
    GPollFD finished = ms_cancel_source(done);
    gboolean in_time = ms_wait(&finished, 1, cancel, deadline, error);
    ms_link_stop(link);
    g_thread_join(thread);

    g_autoptr(GError) failure = request.failure;
    if (in_time && !failure)
        return g_steal_pointer(&body);
    if (in_time)
        g_propagate_error(error, g_steal_pointer(&failure));
    return NULL;
}

static GUri *relocate(GUri *url, const char *scheme, const char *path, const char *query)
{
    return g_uri_build(G_URI_FLAGS_ENCODED, scheme, g_uri_get_userinfo(url), g_uri_get_host(url),
                       g_uri_get_port(url), path, query, NULL);
}

/* Only the path of the answer is used. Its host is the browser's own idea of itself, which is
 * wrong behind a tunnel, and the user has named no other. */
static GUri *discover(GUri *url, MsCancel *cancel, MsDeadline deadline, GError **error)
{
    const char *prefix = g_uri_get_path(url);
    g_autofree char *path = g_str_has_suffix(prefix, "/json/version")
                                ? g_strdup(prefix)
                                : g_build_path("/", "/", prefix, "json/version", NULL);
    g_autoptr(GUri) version = relocate(url, g_uri_get_scheme(url), path, g_uri_get_query(url));
    g_autoptr(GString) body = get(version, cancel, deadline, error);
    if (!body)
        return NULL;

    g_autoptr(MsJson) answer = ms_json_parse(body->str, (gssize)body->len, MS_JSON_LENIENT, NULL);
    const char *address = ms_json_get_string(answer, "webSocketDebuggerUrl");
    g_autoptr(GUri) announced = address ? g_uri_parse(address, G_URI_FLAGS_ENCODED, NULL) : NULL;
    if (!announced || !g_uri_get_host(announced)) {
        ms_error_set(error, MS_ERROR_BROWSER, "unreachable", "it is no debugging endpoint");
        return NULL;
    }
    const char *query = g_uri_get_query(announced);
    return relocate(url, g_str_equal(g_uri_get_scheme(url), "https") ? "wss" : "ws",
                    g_uri_get_path(announced), query ? query : g_uri_get_query(url));
}

static GUri *parse_address(const char *address, GError **error)
{
    gboolean port_only = address[strspn(address, "0123456789")] == '\0';
    const char *prefix = port_only ? "http://127.0.0.1:" : strstr(address, "://") ? "" : "http://";
    g_autofree char *whole = g_strconcat(prefix, address, NULL);
    g_autoptr(GUri) url = g_uri_parse(whole, G_URI_FLAGS_ENCODED, NULL);
    if (url && g_uri_get_host(url) && *g_uri_get_host(url) &&
        g_strv_contains((const char *[]){"http", "https", "ws", "wss", NULL},
                        g_uri_get_scheme(url)))
        return g_steal_pointer(&url);
    ms_error_set(error, MS_ERROR_USAGE, "usage",
                 "--cdp-url takes an http, https, ws or wss URL, such as http://127.0.0.1:9222");
    return NULL;
}

MsStream *ms_endpoint_connect(const char *address, const MsHost *host, MsDeadline deadline,
                              GError **error)
{
    g_autoptr(GUri) url = parse_address(address, error);
    if (!url)
        return NULL;
    g_autoptr(GUri) socket_url = g_str_has_prefix(g_uri_get_scheme(url), "ws")
                                     ? g_uri_ref(url)
                                     : discover(url, host->cancel, deadline, error);
    MsStream *stream = socket_url ? ms_websocket_open(socket_url, host, deadline, error) : NULL;
    if (!stream) {
        /* The rest of the address can hold a service's token. */
        g_prefix_error(error, "cannot reach a browser at %s port %d: ", g_uri_get_host(url),
                       ms_url_port(url));
        ms_error_set_hint(error, "Start it with --remote-debugging-port and --user-data-dir, or "
                                 "pass its ws:// address if it has no /json/version");
    }
    return stream;
}
