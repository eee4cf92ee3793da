#include "cdp/link.h"

#include "base/error.h"
#include "base/url.h"
#include "os/library.h"

#include <libwebsockets.h>

#define RECEIVE_SIZE (128 * 1024)
/* Longer than any deadline: the caller stops the link, and a person may be asked to consent. */
#define HANDSHAKE_SECONDS (24 * 3600)

G_STATIC_ASSERT(LWS_PRE <= MS_LINK_HEADROOM);

#define FUNCTIONS(X)                                                                               \
    X(lws_add_http_header_by_token)                                                                \
    X(lws_callback_on_writable)                                                                    \
    X(lws_cancel_service)                                                                          \
    X(lws_client_connect_via_info)                                                                 \
    X(lws_context_destroy)                                                                         \
    X(lws_context_user)                                                                            \
    X(lws_create_context)                                                                          \
    X(lws_create_vhost)                                                                            \
    X(lws_get_context)                                                                             \
    X(lws_http_client_http_response)                                                               \
    X(lws_http_client_read)                                                                        \
    X(lws_is_final_fragment)                                                                       \
    X(lws_remaining_packet_payload)                                                                \
    X(lws_service)                                                                                 \
    X(lws_set_log_level)                                                                           \
    X(lws_write)
MS_LAZY_LIBRARY(lws, MS_LIBRARY_WEBSOCKETS, FUNCTIONS)

/* OpenSSL would tear itself down at exit, under a link whose thread is still closing it. */
static void keep_tls_until_the_end(void)
{
#ifdef OPENSSL_INIT_NO_ATEXIT
    static __typeof__(OPENSSL_init_crypto) *init;
    if (ms_library_load(MS_LIBRARY_WEBSOCKETS, (const char *[]){"OPENSSL_init_crypto", NULL},
                        (gpointer *)&init, NULL))
        init(OPENSSL_INIT_NO_ATEXIT, NULL);
#endif
}

static struct lws_context_creation_info bare_context(void)
{
    return (struct lws_context_creation_info){
        .port = CONTEXT_PORT_NO_LISTEN,
        .uid = -1,
        .gid = -1,
        .options = LWS_SERVER_OPTION_EXPLICIT_VHOSTS,
        .fd_limit_per_thread = 16,
    };
}

/* A context that sets up TLS does so for the whole process, and breaks any handshake that is under
 * way. So one does it for all the links, and is kept. */
static struct lws_context *start_tls(void)
{
    keep_tls_until_the_end();
    struct lws_context_creation_info info = bare_context();
    info.options |= LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT;
    return lws.lws_create_context(&info);
}

struct MsLink {
    GUri *url;
    const MsLinkHandlers *handlers;
    gpointer data;
    struct lws_context *context;
    struct lws *socket; /* of an open WebSocket */
    gboolean opened;
    char *refusal;
    int ended;
};

static gboolean is_secure(GUri *url)
{
    const char *scheme = g_uri_get_scheme(url);
    return g_str_equal(scheme, "https") || g_str_equal(scheme, "wss");
}

static int end_link(MsLink *link, char *refusal)
{
    if (link->refusal)
        g_free(refusal);
    else
        link->refusal = refusal;
    link->socket = NULL;
    ms_link_stop(link);
    return -1;
}

static int open_link(MsLink *link)
{
    link->opened = TRUE;
    link->handlers->opened(link->data);
    return 0;
}

static int send_next(MsLink *link, struct lws *socket)
{
    g_autoptr(GString) message = link->handlers->next_message(link->data);
    if (!message)
        return 0;
    /* One frame for each message: Chromium drops a client that sends fragments. */
    if (lws.lws_write(socket, (guchar *)message->str + MS_LINK_HEADROOM,
                      message->len - MS_LINK_HEADROOM, LWS_WRITE_TEXT) < 0)
        return end_link(link, NULL);
    lws.lws_callback_on_writable(socket);
    return 0;
}

static int add_authorization(MsLink *link, struct lws *socket, guchar **cursor, gsize room)
{
    g_autofree char *login = g_uri_unescape_string(g_uri_get_userinfo(link->url), NULL);
    if (!login)
        return 0;
    g_autofree char *encoded = g_base64_encode((guchar *)login, strlen(login));
    g_autofree char *value = g_strconcat("Basic ", encoded, NULL);
    return lws.lws_add_http_header_by_token(socket, WSI_TOKEN_HTTP_AUTHORIZATION, (guchar *)value,
                                            (int)strlen(value), cursor, *cursor + room);
}

static int read_body(struct lws *socket)
{
    char buffer[LWS_PRE + 4096];
    char *start = buffer + LWS_PRE;
    int size = sizeof buffer - LWS_PRE;
    return lws.lws_http_client_read(socket, &start, &size) < 0 ? -1 : 0;
}

static int on_event(struct lws *socket, enum lws_callback_reasons reason, G_GNUC_UNUSED void *user,
                    void *in, size_t length)
{
    MsLink *link = lws.lws_context_user(lws.lws_get_context(socket));
    switch (reason) {
    case LWS_CALLBACK_CLIENT_APPEND_HANDSHAKE_HEADER:
        return add_authorization(link, socket, in, length);
    case LWS_CALLBACK_CLIENT_CONNECTION_ERROR:
        return end_link(link, g_strdup(in));
    case LWS_CALLBACK_ESTABLISHED_CLIENT_HTTP: {
        guint status = lws.lws_http_client_http_response(socket);
        if (status == HTTP_STATUS_OK && link->handlers->next_message == NULL)
            return open_link(link);
        return status == 101 ? 0 : end_link(link, g_strdup_printf("it answered HTTP %u", status));
    }
    case LWS_CALLBACK_RECEIVE_CLIENT_HTTP:
        return read_body(socket);
    case LWS_CALLBACK_RECEIVE_CLIENT_HTTP_READ:
        return link->handlers->received(in, length, FALSE, link->data) ? 0 : end_link(link, NULL);
    case LWS_CALLBACK_CLIENT_ESTABLISHED:
        link->socket = socket;
        lws.lws_callback_on_writable(socket);
        return open_link(link);
    case LWS_CALLBACK_CLIENT_RECEIVE: {
        gboolean last =
            lws.lws_is_final_fragment(socket) && lws.lws_remaining_packet_payload(socket) == 0;
        return link->handlers->received(in, length, last, link->data) ? 0 : end_link(link, NULL);
    }
    case LWS_CALLBACK_EVENT_WAIT_CANCELLED:
        if (link->socket)
            lws.lws_callback_on_writable(link->socket);
        return 0;
    case LWS_CALLBACK_CLIENT_WRITEABLE:
        return send_next(link, socket);
    case LWS_CALLBACK_COMPLETED_CLIENT_HTTP:
    case LWS_CALLBACK_CLOSED_CLIENT_HTTP:
    case LWS_CALLBACK_CLIENT_CLOSED:
        end_link(link, NULL);
        return 0;
    default:
        return 0;
    }
}

static gboolean create_context(MsLink *link)
{
    static const struct lws_protocols protocols[] = {
        {.name = "cdp", .callback = on_event, .rx_buffer_size = RECEIVE_SIZE},
        {0},
    };
    /* The library has globals, and no lock for them. */
    static GMutex mutex;
    static struct lws_context *tls;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&mutex);
    lws.lws_set_log_level(0, NULL);
    if (is_secure(link->url) && !tls && !(tls = start_tls()))
        return FALSE;

    struct lws_context_creation_info info = bare_context();
    info.protocols = protocols;
    info.user = link;
    info.timeout_secs = HANDSHAKE_SECONDS;
    info.pt_serv_buf_size = RECEIVE_SIZE;
    /* Any address here keeps the library from reading $http_proxy or $socks_proxy; without a port,
     * it is not used. */
    info.http_proxy_address = "";
#ifdef LWS_WITH_SOCKS5
    info.socks_proxy_address = "";
#endif
    link->context = lws.lws_create_context(&info);

    /* For a vhost, this only loads the authorities, which takes 25 ms. */
    info.options |= is_secure(link->url) ? LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT : 0;
    return link->context && lws.lws_create_vhost(link->context, &info);
}

MsLink *ms_link_new(GUri *url, const MsLinkHandlers *handlers, gpointer data, GError **error)
{
    if (!lws_load(error))
        return NULL;
    g_autoptr(MsLink) link = g_new0(MsLink, 1);
    *link = (MsLink){.url = g_uri_ref(url), .handlers = handlers, .data = data};
    if (create_context(link))
        return g_steal_pointer(&link);
    ms_error_set(error, MS_ERROR_FAILED, "failed", "cannot set up libwebsockets");
    return NULL;
}

void ms_link_free(MsLink *link)
{
    if (link->context)
        lws.lws_context_destroy(link->context);
    g_uri_unref(link->url);
    g_free(link->refusal);
    g_free(link);
}

gboolean ms_link_run(MsLink *link, GError **error)
{
    GUri *url = link->url;
    const char *host = g_uri_get_host(url);
    const char *query = g_uri_get_query(url);
    const char *path = *g_uri_get_path(url) ? g_uri_get_path(url) : "/";
    g_autofree char *target = g_strconcat(path, query ? "?" : "", query, NULL);
    g_autofree char *authority =
        g_uri_join(G_URI_FLAGS_NONE, NULL, NULL, host, g_uri_get_port(url), "", NULL, NULL);

    if (!lws.lws_client_connect_via_info(&(struct lws_client_connect_info){
            .context = link->context,
            .address = host,
            .port = ms_url_port(url),
            .host = authority + strlen("//"),
            .path = target,
            .method = link->handlers->next_message ? NULL : "GET",
            .local_protocol_name = "cdp",
            .alpn = "http/1.1",
            .ssl_connection =
                LCCSCF_HTTP_NO_FOLLOW_REDIRECT | (is_secure(url) ? LCCSCF_USE_SSL : 0),
        }))
        end_link(link, NULL);
    while (!g_atomic_int_get(&link->ended) && lws.lws_service(link->context, 0) >= 0)
        continue;

    return link->opened || ms_fail(error, MS_ERROR_BROWSER, "unreachable", "%s",
                                   link->refusal ? link->refusal : "the connection failed");
}

void ms_link_wake(MsLink *link)
{
    lws.lws_cancel_service(link->context);
}

void ms_link_stop(MsLink *link)
{
    g_atomic_int_set(&link->ended, TRUE);
    ms_link_wake(link);
}
