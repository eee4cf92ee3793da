#include "server.h"

#include "base/error.h"
#include "os/lock.h"
#include "routes.h"

#include <errno.h>
#include <netdb.h>
#include <unistd.h>

#define IDLE_SECONDS 30
#define MEMORY_PER_CLIENT ((size_t)16 * 1024)
/* Both stay under the usual limit of 1024 open files. The gap is for those on their way out. */
#define MOST_CLIENTS 512
#define MOST_SOCKETS 768

struct MsServer {
    struct MHD_Daemon *daemon;
    MsLock *lock;
    MsRoutes routes;
    GQueue clients; /* of Client: first the one that has gone longest without progress */
};

typedef struct {
    GList link;
    MHD_socket socket;
    gboolean dismissed;
    GString *upload;
} Client;

/* A client that sends a byte now and then never times out, so enough of them could take every
 * place. Instead, a newcomer to a full server takes the place of the one that has stalled longest.
 */
static Client *welcome(MsServer *server, struct MHD_Connection *connection)
{
    if (server->clients.length == MOST_CLIENTS) {
        Client *stalest = g_queue_pop_head_link(&server->clients)->data;
        stalest->dismissed = TRUE;
        shutdown(stalest->socket, SHUT_RDWR);
    }
    Client *client = g_new0(Client, 1);
    client->link.data = client;
    client->socket =
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
    g_queue_push_tail_link(&server->clients, &client->link);
    return client;
}

static void on_connection(void *data, struct MHD_Connection *connection, void **context,
                          enum MHD_ConnectionNotificationCode event)
{
    MsServer *server = data;
    if (event == MHD_CONNECTION_NOTIFY_STARTED) {
        *context = welcome(server, connection);
        return;
    }
    g_autofree Client *client = *context;
    if (!client->dismissed)
        g_queue_unlink(&server->clients, &client->link);
    if (client->upload)
        g_string_free(client->upload, TRUE);
}

/* Called with the headers, then with each piece of the body, and once more at the end. */
static enum MHD_Result on_request(void *data, struct MHD_Connection *connection, const char *path,
                                  const char *method, G_GNUC_UNUSED const char *version,
                                  const char *piece, size_t *size, void **begun)
{
    MsServer *server = data;
    Client *client =
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
    if (client->dismissed)
        return MHD_NO;
    g_queue_unlink(&server->clients, &client->link);
    g_queue_push_tail_link(&server->clients, &client->link);

    MsRequest request = {connection, method, path};
    gboolean uploads = ms_routes_is_upload(&request);
    if (!*begun) {
        *begun = client;
        if (uploads)
            return ms_routes_admit(&server->routes, &request);
        /* An answer this early closes the connection, which suits all but a plain read. */
        return g_str_equal(method, "GET") ? MHD_YES : ms_routes_read(&server->routes, &request);
    }
    if (!uploads)
        return *size > 0 ? MHD_NO : ms_routes_read(&server->routes, &request);

    if (!client->upload)
        client->upload = g_string_new(NULL);
    if (*size > 0) {
        g_string_append_len(client->upload, piece, (gssize)*size);
        *size = 0;
        return MHD_YES;
    }
    g_autoptr(GString) body = g_steal_pointer(&client->upload);
    return ms_routes_upload(&server->routes, &request, body);
}

/* Binding is done here, since the library does not say why it could not. */
static MHD_socket listen_on(const MsServerOptions *options, GError **error)
{
    struct addrinfo hints = {.ai_flags = AI_NUMERICHOST, .ai_socktype = SOCK_STREAM};
    struct addrinfo *place = NULL;
    g_autofree char *port = g_strdup_printf("%d", options->port);
    if (options->port < 0 || options->port > G_MAXUINT16 ||
        getaddrinfo(options->address, port, &hints, &place) != 0) {
        ms_error_set(error, MS_ERROR_USAGE, "usage",
                     "--address must be an IP address, and --port from 0 to 65535");
        return MHD_INVALID_SOCKET;
    }
    MHD_socket listener = socket(place->ai_family, SOCK_STREAM, 0);
    if (listener == MHD_INVALID_SOCKET ||
        setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) != 0 ||
        bind(listener, place->ai_addr, place->ai_addrlen) != 0 ||
        listen(listener, SOMAXCONN) != 0) {
        ms_error_set(error, MS_ERROR_FAILED, "cannot_listen", "cannot listen on %s, port %s: %s",
                     options->address, port, g_strerror(errno));
        ms_error_set_hint(error, "Choose another --address or --port");
        close(listener);
        listener = MHD_INVALID_SOCKET;
    }
    freeaddrinfo(place);
    return listener;
}

static gboolean start_daemon(MsServer *server, const MsServerOptions *options, GError **error)
{
    MHD_socket listener = listen_on(options, error);
    if (listener == MHD_INVALID_SOCKET)
        return FALSE;
    struct MHD_OptionItem tls[] = {
        {options->certificate ? MHD_OPTION_HTTPS_MEM_CERT : MHD_OPTION_END, 0,
         (void *)options->certificate},
        {MHD_OPTION_HTTPS_MEM_KEY, 0, (void *)options->private_key},
        {MHD_OPTION_HTTPS_PRIORITIES, 0, "NORMAL:-VERS-TLS1.0:-VERS-TLS1.1"},
        {MHD_OPTION_END},
    };
    server->daemon = MHD_start_daemon(
        MHD_USE_AUTO_INTERNAL_THREAD | MHD_USE_ITC | (options->certificate ? MHD_USE_TLS : 0), 0,
        NULL, NULL, on_request, server, MHD_OPTION_LISTEN_SOCKET, listener,
        MHD_OPTION_NOTIFY_CONNECTION, on_connection, server, MHD_OPTION_CONNECTION_LIMIT,
        MOST_SOCKETS, MHD_OPTION_CONNECTION_TIMEOUT, IDLE_SECONDS,
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, MEMORY_PER_CLIENT, MHD_OPTION_ARRAY, tls,
        MHD_OPTION_END);
    return server->daemon ||
           ms_fail(error, MS_ERROR_FAILED, "cannot_serve", "cannot start the server%s",
                   options->certificate ? ": the certificate and its key must be a pair, in PEM"
                                        : "");
}

MsServer *ms_server_start(MsFolder *folder, const MsServerOptions *options, const MsHost *host,
                          GError **error)
{
    g_autoptr(MsServer) server = g_new0(MsServer, 1);
    server->routes = (MsRoutes){folder, ms_cache_new(), host};
    /* A second server would go on serving from its cache after an upload to the first. */
    server->lock = ms_lock_try_folder(folder->path);
    if (!server->lock) {
        ms_error_set(error, MS_ERROR_FAILED, "in_use",
                     "%s is being served already, or belongs to another account", folder->path);
        return NULL;
    }
    return start_daemon(server, options, error) ? g_steal_pointer(&server) : NULL;
}

int ms_server_port(const MsServer *server)
{
    return MHD_get_daemon_info(server->daemon, MHD_DAEMON_INFO_BIND_PORT)->port;
}

void ms_server_stop(MsServer *server)
{
    g_clear_pointer(&server->daemon, MHD_stop_daemon);
    g_clear_pointer(&server->lock, ms_lock_release);
    ms_cache_free(server->routes.cache);
    g_free(server);
}
