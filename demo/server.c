/* Serves the demo's pages from the current folder on a free loopback port, which it prints. */
#include <gio/gio.h>

#define MAX_CLIENTS 16

typedef struct {
    const char *path;
    const char *file;
    const char *header; /* a pattern that the request must match, or NULL */
} Route;

static const Route routes[] = {
    {"/", "shelf.html"},
    {"/search", "shelf.html"},
    {"/orders", "orders.html", "*\nCookie: reader=ada\n*"},
    {"/orders", "sign-in.html"},
};

/* Returns the request line and the headers, one a line. */
static char *read_head(GIOStream *connection)
{
    g_autoptr(GDataInputStream) input =
        g_data_input_stream_new(g_io_stream_get_input_stream(connection));
    g_filter_input_stream_set_close_base_stream(G_FILTER_INPUT_STREAM(input), FALSE);
    g_data_input_stream_set_newline_type(input, G_DATA_STREAM_NEWLINE_TYPE_CR_LF);

    GString *head = g_string_new(NULL);
    for (;;) {
        g_autofree char *line = g_data_input_stream_read_line(input, NULL, NULL, NULL);
        if (line == NULL || *line == '\0')
            return g_string_free(head, FALSE);
        g_string_append_printf(head, "%s\n", line);
    }
}

static const Route *find_route(const char *head)
{
    g_auto(GStrv) words = g_strsplit_set(head, " ?", 3);
    if (g_strv_length(words) < 3)
        return NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(routes); i++) {
        if (g_str_equal(words[1], routes[i].path) &&
            (routes[i].header == NULL || g_pattern_match_simple(routes[i].header, head)))
            return &routes[i];
    }
    return NULL;
}

static gboolean serve(G_GNUC_UNUSED GThreadedSocketService *service, GIOStream *connection,
                      G_GNUC_UNUSED GObject *source, G_GNUC_UNUSED gpointer data)
{
    g_autofree char *head = read_head(connection);
    const Route *route = find_route(head);
    g_autofree char *page = NULL;
    gboolean found = route != NULL && g_file_get_contents(route->file, &page, NULL, NULL);

    g_output_stream_printf(g_io_stream_get_output_stream(connection), NULL, NULL, NULL,
                           "HTTP/1.0 %s\r\nContent-Type: text/html; charset=utf-8\r\n\r\n%s",
                           found ? "200 OK" : "404 Not Found", found ? page : "No such page");
    return TRUE;
}

int main(void)
{
    g_autoptr(GSocketService) service = g_threaded_socket_service_new(MAX_CLIENTS);
    g_autoptr(GSocketAddress) any_port = g_inet_socket_address_new_from_string("127.0.0.1", 0);
    g_autoptr(GSocketAddress) bound = NULL;
    g_autoptr(GError) error = NULL;

    if (!g_socket_listener_add_address(G_SOCKET_LISTENER(service), any_port, G_SOCKET_TYPE_STREAM,
                                       G_SOCKET_PROTOCOL_TCP, NULL, &bound, &error)) {
        g_printerr("Cannot listen on loopback: %s\n", error->message);
        return 1;
    }
    g_signal_connect(service, "run", G_CALLBACK(serve), NULL);
    g_print("%d\n", g_inet_socket_address_get_port(G_INET_SOCKET_ADDRESS(bound)));

    g_autoptr(GMainLoop) loop = g_main_loop_new(NULL, FALSE);
    g_main_loop_run(loop);
    return 0;
}
