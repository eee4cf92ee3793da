#include "cdp/websocket.h"

#include "base/error.h"
#include "cdp/link.h"

/* A browser that takes longer than this is probably asking its user for consent. */
#define CONSENT_SECONDS 2

/* Shared by the caller and the network thread, and counted. */
typedef struct {
    MsLink *link;
    MsStream *stream; /* the far end of the caller's */
    GAsyncQueue *outgoing;
    MsCancel *settled; /* the socket opened, or `failure` is set */
    MsCancel *closed;
    GError *failure; /* atomic: a socket can fail just after it has opened */
} Relay;

static void relay_clear(Relay *relay)
{
    g_clear_pointer(&relay->link, ms_link_free);
    g_clear_pointer(&relay->stream, ms_stream_free);
    g_async_queue_unref(relay->outgoing);
    ms_cancel_free(relay->settled);
    ms_cancel_free(relay->closed);
    g_clear_error(&relay->failure);
}

static void relay_release(Relay *relay)
{
    g_atomic_rc_box_release_full(relay, (GDestroyNotify)relay_clear);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Relay, relay_release)

static void free_message(gpointer message)
{
    g_string_free(message, TRUE);
}

static void on_opened(gpointer data)
{
    ms_cancel_trigger(((Relay *)data)->settled);
}

static gboolean on_received(const char *bytes, gsize length, gboolean last, gpointer data)
{
    Relay *relay = data;
    return ms_stream_write_all(relay->stream, bytes, length, NULL, MS_NO_DEADLINE) &&
           (!last || ms_stream_write_all(relay->stream, "", 1, NULL, MS_NO_DEADLINE));
}

static GString *on_next_message(gpointer data)
{
    return g_async_queue_try_pop(((Relay *)data)->outgoing);
}

static GString *new_message(void)
{
    return g_string_set_size(g_string_new(NULL), MS_LINK_HEADROOM);
}

static gpointer read_from_caller(gpointer data)
{
    Relay *relay = data;
    g_autoptr(GString) message = new_message();
    GPollFD input = ms_stream_readable(relay->stream);
    char block[16384];
    gssize count = 0;
    while (count >= 0 && ms_wait(&input, 1, relay->closed, MS_NO_DEADLINE, NULL)) {
        count = ms_stream_read(relay->stream, block, sizeof block);
        for (gssize at = 0; at < count; at++) {
            gssize length = (gssize)strnlen(block + at, count - at);
            g_string_append_len(message, block + at, length);
            at += length;
            if (at < count) {
                g_async_queue_push(relay->outgoing, message);
                message = new_message();
            }
        }
        ms_link_wake(relay->link);
    }
    ms_link_stop(relay->link);
    return NULL;
}

static gpointer serve_network(gpointer data)
{
    g_autoptr(Relay) relay = data;
    GThread *reader = g_thread_new("websocket-out", read_from_caller, relay);
    GError *failure = NULL;
    ms_link_run(relay->link, &failure);
    g_atomic_pointer_set(&relay->failure, failure);
    ms_cancel_trigger(relay->settled);
    ms_cancel_trigger(relay->closed);
    g_thread_join(reader);
    return NULL;
}

static gboolean await_opening(Relay *relay, const MsHost *host, MsDeadline deadline, GError **error)
{
    GPollFD settled = ms_cancel_source(relay->settled);
    if (!ms_wait(&settled, 1, host->cancel, ms_deadline_within(deadline, CONSENT_SECONDS), NULL)) {
        if (ms_cancel_check(host->cancel, NULL) && !ms_deadline_passed(deadline))
            ms_host_note(host, "waiting for the browser; if it asks for consent, allow it");
        if (!ms_wait(&settled, 1, host->cancel, deadline, error))
            return FALSE;
    }
    const GError *failure = g_atomic_pointer_get(&relay->failure);
    if (failure)
        g_propagate_error(error, g_error_copy(failure));
    return !failure;
}

MsStream *ms_websocket_open(GUri *url, const MsHost *host, MsDeadline deadline, GError **error)
{
    static const MsLinkHandlers handlers = {on_opened, on_received, on_next_message};
    g_autoptr(MsStream) stream = NULL;
    g_autoptr(Relay) relay = g_atomic_rc_box_new0(Relay);
    relay->outgoing = g_async_queue_new_full(free_message);
    relay->settled = ms_cancel_new();
    relay->closed = ms_cancel_new();
    relay->link = ms_link_new(url, &handlers, relay, error);
    if (!relay->link || !ms_stream_pair(&stream, &relay->stream, error))
        return NULL;

    g_thread_unref(g_thread_new("websocket", serve_network, g_atomic_rc_box_acquire(relay)));
    return await_opening(relay, host, deadline, error) ? g_steal_pointer(&stream) : NULL;
}
