#include "cdp/client.h"

#include "base/error.h"
#include "cdp/channel.h"
#include "cdp/envelope.h"

typedef struct {
    char *method;
    char *session;
    MsJson *reply;
} Call;

typedef struct {
    MsCdpListener function;
    gpointer data;
} Listener;

struct MsCdp {
    MsChannel *channel;
    MsCancel *cancel;
    int last_id;
    GHashTable *calls;          /* id → Call, until it is awaited */
    GHashTable *ended_sessions; /* session → a static message */
    GArray *listeners;
    gboolean interrupted;
    GError *failure; /* ends every call from now on */
};

static void call_free(Call *call)
{
    g_free(call->method);
    g_free(call->session);
    ms_json_free(call->reply);
    g_free(call);
}

MsCdp *ms_cdp_new(MsStream *stream, MsCancel *cancel)
{
    MsCdp *cdp = g_new0(MsCdp, 1);
    cdp->channel = ms_channel_new(stream);
    cdp->cancel = cancel;
    cdp->calls = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)call_free);
    cdp->ended_sessions = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    cdp->listeners = g_array_new(FALSE, FALSE, sizeof(Listener));
    return cdp;
}

void ms_cdp_free(MsCdp *cdp)
{
    ms_channel_free(cdp->channel);
    g_hash_table_unref(cdp->calls);
    g_hash_table_unref(cdp->ended_sessions);
    g_array_unref(cdp->listeners);
    g_clear_error(&cdp->failure);
    g_free(cdp);
}

G_GNUC_PRINTF(4, 0)
static int queue(MsCdp *cdp, const char *session, const char *method, const char *params,
                 va_list values)
{
    ms_envelope_write_call(ms_channel_outbox(cdp->channel), ++cdp->last_id, session, method, params,
                           values);
    ms_channel_end_message(cdp->channel);
    return cdp->last_id;
}

static int expect_reply(MsCdp *cdp, int id, const char *session, const char *method)
{
    Call call = {g_strdup(method), g_strdup(session), NULL};
    g_hash_table_insert(cdp->calls, GINT_TO_POINTER(id), g_memdup2(&call, sizeof call));
    return id;
}

int ms_cdp_send(MsCdp *cdp, const char *session, const char *method, const char *params, ...)
{
    va_list values;
    va_start(values, params);
    int id = queue(cdp, session, method, params, values);
    va_end(values);
    return expect_reply(cdp, id, session, method);
}

void ms_cdp_post(MsCdp *cdp, const char *session, const char *method, const char *params, ...)
{
    va_list values;
    va_start(values, params);
    queue(cdp, session, method, params, values);
    va_end(values);
}

MsJson *ms_cdp_call(MsCdp *cdp, const char *session, MsDeadline deadline, GError **error,
                    const char *method, const char *params, ...)
{
    va_list values;
    va_start(values, params);
    int id = queue(cdp, session, method, params, values);
    va_end(values);
    return ms_cdp_await(cdp, expect_reply(cdp, id, session, method), deadline, error);
}

static void end_session(MsCdp *cdp, const char *session, const char *message)
{
    if (session && !g_hash_table_contains(cdp->ended_sessions, session))
        g_hash_table_insert(cdp->ended_sessions, g_strdup(session), (gpointer)message);
}

static void deliver_event(MsCdp *cdp, const char *method, const MsJson *event)
{
    const char *session = ms_json_get_string(event, "sessionId");
    const MsJson *params = ms_json_get(event, "params");
    if (g_str_equal(method, "Inspector.targetCrashed"))
        end_session(cdp, session, "the page crashed");
    else if (g_str_equal(method, "Target.detachedFromTarget"))
        end_session(cdp, ms_json_get_string(params, "sessionId"), "the tab was closed");

    for (guint i = 0; i < cdp->listeners->len; i++) {
        Listener listener = g_array_index(cdp->listeners, Listener, i);
        listener.function(session, method, params, listener.data);
    }
}

static void deliver(MsCdp *cdp, const char *text, gsize length)
{
    g_autoptr(MsJson) message = ms_json_parse(text, (gssize)length, MS_JSON_LENIENT, &cdp->failure);
    if (!message) {
        /* Whose reply it was is unknown, so nobody may go on waiting. */
        g_prefix_error(&cdp->failure, "cannot read a message from the browser: ");
        return;
    }
    const char *method = ms_json_get_string(message, "method");
    double id = ms_json_get_number(message, "id", 0);
    Call *call = id > 0 && id <= cdp->last_id
                     ? g_hash_table_lookup(cdp->calls, GINT_TO_POINTER((int)id))
                     : NULL;
    if (call && !call->reply)
        call->reply = g_steal_pointer(&message);
    else if (method)
        deliver_event(cdp, method, message);
}

static gboolean check_alive(MsCdp *cdp, const char *session, GError **error)
{
    const char *ending = session ? g_hash_table_lookup(cdp->ended_sessions, session) : NULL;
    if (ending)
        return ms_fail(error, MS_ERROR_BROWSER, "page_gone", "%s", ending);
    if (ms_error_is(cdp->failure, "closed"))
        return ms_fail(error, MS_ERROR_BROWSER, "browser_gone", "the browser closed or crashed");
    if (cdp->failure)
        g_propagate_error(error, g_error_copy(cdp->failure));
    return !cdp->failure;
}

gboolean ms_cdp_pump(MsCdp *cdp, const char *session, MsDeadline deadline, GError **error)
{
    if (!check_alive(cdp, session, error))
        return FALSE;
    ms_channel_flush(cdp->channel);
    GPollFD sources[MS_CHANNEL_SOURCES];
    if (!ms_wait(sources, ms_channel_sources(cdp->channel, sources), cdp->cancel, deadline, error))
        return FALSE;

    cdp->interrupted = FALSE;
    ms_channel_receive(cdp->channel, &cdp->failure);
    gsize length = 0;
    const char *text = NULL;
    while (!cdp->failure && (text = ms_channel_next(cdp->channel, &length, &cdp->failure)))
        if (!cdp->failure)
            deliver(cdp, text, length);
    return !cdp->interrupted || ms_fail(error, MS_ERROR_FAILED, "interrupted", "interrupted");
}

void ms_cdp_interrupt(MsCdp *cdp)
{
    cdp->interrupted = TRUE;
}

static MsJson *take_result(MsCdp *cdp, Call *call, GError **error)
{
    MsJson *result = ms_json_take(call->reply, "result");
    if (result || !check_alive(cdp, call->session, error))
        return result;
    const char *message = ms_json_get_string(ms_json_get(call->reply, "error"), "message");
    ms_error_set(error, MS_ERROR_FAILED, "protocol", "the browser refused %s: %s", call->method,
                 message ? message : "it gave no reason");
    return NULL;
}

MsJson *ms_cdp_await(MsCdp *cdp, int id, MsDeadline deadline, GError **error)
{
    Call *call = g_hash_table_lookup(cdp->calls, GINT_TO_POINTER(id));
    gboolean alive = TRUE;
    while (alive && !call->reply)
        alive = ms_cdp_pump(cdp, call->session, deadline, error);
    MsJson *result = alive ? take_result(cdp, call, error) : NULL;
    g_hash_table_remove(cdp->calls, GINT_TO_POINTER(id));
    return result;
}

void ms_cdp_flush(MsCdp *cdp)
{
    ms_channel_flush(cdp->channel);
}

void ms_cdp_ignore_cancel(MsCdp *cdp)
{
    cdp->cancel = NULL;
}

void ms_cdp_listen(MsCdp *cdp, MsCdpListener listener, gpointer data)
{
    g_array_append_vals(cdp->listeners, &(Listener){listener, data}, 1);
}

void ms_cdp_unlisten(MsCdp *cdp, MsCdpListener listener, gpointer data)
{
    for (guint i = cdp->listeners->len; i-- > 0;) {
        Listener known = g_array_index(cdp->listeners, Listener, i);
        if (known.function == listener && known.data == data)
            g_array_remove_index(cdp->listeners, i);
    }
}
