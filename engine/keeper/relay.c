#include "keeper/relay.h"

#include "cdp/envelope.h"

/* A client that has let this many bytes of events pile up has stopped reading, and is dropped. */
#define MAX_UNREAD_EVENTS (32 * MS_MIB)

struct MsClient {
    MsChannel *channel;
    gsize unread_events;
    gboolean gone;
};

/* A call that the browser has not answered: a client's, or else the keeper's own. */
typedef struct {
    gpointer owner;
    int client_id;
    MsRelayReply on_reply;
} Pending;

struct MsRelay {
    MsChannel *browser;
    const MsRelayHandlers *handlers;
    gpointer data;
    int last_id;
    GPtrArray *clients;
    GHashTable *pending;  /* id → Pending */
    GHashTable *sessions; /* session → MsClient */
};

static void client_free(MsClient *client)
{
    ms_channel_free(client->channel);
    g_free(client);
}

MsRelay *ms_relay_new(MsStream *browser, const MsRelayHandlers *handlers, gpointer data)
{
    MsRelay relay = {
        .browser = ms_channel_new(browser),
        .handlers = handlers,
        .data = data,
        .clients = g_ptr_array_new_with_free_func((GDestroyNotify)client_free),
        .pending = g_hash_table_new_full(NULL, NULL, NULL, g_free),
        .sessions = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
    };
    return g_memdup2(&relay, sizeof relay);
}

void ms_relay_free(MsRelay *relay)
{
    g_ptr_array_unref(relay->clients);
    g_hash_table_unref(relay->pending);
    g_hash_table_unref(relay->sessions);
    ms_channel_free(relay->browser);
    g_free(relay);
}

void ms_relay_add_client(MsRelay *relay, MsStream *stream)
{
    MsClient client = {.channel = ms_channel_new(stream)};
    g_ptr_array_add(relay->clients, g_memdup2(&client, sizeof client));
}

guint ms_relay_count_clients(const MsRelay *relay)
{
    return relay->clients->len;
}

void ms_relay_lend_session(MsRelay *relay, const char *session, MsClient *client)
{
    g_hash_table_insert(relay->sessions, g_strdup(session), client);
}

void ms_client_tell(MsClient *client, const char *event)
{
    g_string_append(ms_channel_outbox(client->channel), event);
    ms_channel_end_message(client->channel);
}

void ms_client_reply(MsClient *client, int id, const MsJson *result)
{
    ms_json_write_format(ms_channel_outbox(client->channel), "{'id':%d,'result':%p}", id, result);
    ms_channel_end_message(client->channel);
}

void ms_client_refuse(MsClient *client, int id, const char *message)
{
    ms_json_write_format(ms_channel_outbox(client->channel), "{'id':%d,'error':{'message':%s}}", id,
                         message);
    ms_channel_end_message(client->channel);
}

static int next_id(MsRelay *relay, Pending pending)
{
    relay->last_id = relay->last_id % (G_MAXINT - 1) + 1;
    if (pending.client_id || pending.on_reply)
        g_hash_table_insert(relay->pending, GINT_TO_POINTER(relay->last_id),
                            g_memdup2(&pending, sizeof pending));
    return relay->last_id;
}

void ms_relay_call(MsRelay *relay, const char *session, MsRelayReply on_reply, gpointer data,
                   const char *method, const char *params, ...)
{
    int id = next_id(relay, (Pending){.owner = data, .on_reply = on_reply});
    va_list values;
    va_start(values, params);
    ms_envelope_write_call(ms_channel_outbox(relay->browser), id, session, method, params, values);
    va_end(values);
    ms_channel_end_message(relay->browser);
}

static gboolean is_pending_for(G_GNUC_UNUSED gpointer id, gpointer pending, gpointer owner)
{
    return ((Pending *)pending)->owner == owner;
}

void ms_relay_forget(MsRelay *relay, gpointer data)
{
    g_hash_table_foreach_remove(relay->pending, is_pending_for, data);
}

static void forward(MsChannel *to, int id, const MsEnvelope *envelope, const char *text,
                    gsize length)
{
    if (id)
        g_string_append_printf(ms_channel_outbox(to), "{\"id\":%d", id);
    g_string_append_len(ms_channel_outbox(to), text + envelope->after_id,
                        (gssize)(length - envelope->after_id));
    ms_channel_end_message(to);
}

static void from_client(MsRelay *relay, MsClient *client, const char *text, gsize length)
{
    MsEnvelope envelope;
    if (!ms_envelope_read(&envelope, text, length) || !envelope.id) {
        client->gone = TRUE;
    } else if (g_str_has_prefix(envelope.method, "Keeper.")) {
        g_autoptr(MsJson) call = ms_json_parse(text, (gssize)length, MS_JSON_LENIENT, NULL);
        relay->handlers->request(client, envelope.id, envelope.method, ms_json_get(call, "params"),
                                 relay->data);
    } else if (*envelope.session &&
               g_hash_table_lookup(relay->sessions, envelope.session) != client) {
        ms_client_refuse(client, envelope.id, "Session with given id not found.");
    } else {
        int id = next_id(relay, (Pending){.owner = client, .client_id = envelope.id});
        forward(relay->browser, id, &envelope, text, length);
    }
}

static void reply_from_browser(MsRelay *relay, const MsEnvelope *envelope, const char *text,
                               gsize length, const GError *too_large)
{
    g_autofree Pending *pending = NULL;
    if (!g_hash_table_steal_extended(relay->pending, GINT_TO_POINTER(envelope->id), NULL,
                                     (gpointer *)&pending))
        return;
    if (pending->on_reply) {
        g_autoptr(MsJson) reply = ms_json_parse(text, (gssize)length, MS_JSON_LENIENT, NULL);
        pending->on_reply(ms_json_get(reply, "result"), pending->owner);
    } else if (too_large) {
        ms_client_refuse(pending->owner, pending->client_id, too_large->message);
    } else {
        forward(((MsClient *)pending->owner)->channel, pending->client_id, envelope, text, length);
    }
}

static void event_from_browser(MsRelay *relay, const MsEnvelope *envelope, const char *text,
                               gsize length)
{
    gboolean attached = g_str_equal(envelope->method, "Target.attachedToTarget");
    gboolean detached = g_str_equal(envelope->method, "Target.detachedFromTarget");
    gboolean wanted = g_strv_contains(relay->handlers->events, envelope->method);
    g_autoptr(MsJson) event = attached || detached || wanted
                                  ? ms_json_parse(text, (gssize)length, MS_JSON_LENIENT, NULL)
                                  : NULL;
    const MsJson *params = ms_json_get(event, "params");
    const char *subject = attached || detached ? ms_json_get_string(params, "sessionId") : NULL;

    MsClient *client =
        g_hash_table_lookup(relay->sessions, detached && subject ? subject : envelope->session);
    MsRelayEvent heard = {envelope->session, envelope->method, text, length};
    if (!relay->handlers->overhear(&heard, relay->data) && client && !client->gone) {
        forward(client->channel, 0, envelope, text, length);
        client->unread_events += length;
        client->gone = client->unread_events > MAX_UNREAD_EVENTS;
    }
    /* The frames and workers of a client's tab are its own too. */
    if (client && subject && attached)
        ms_relay_lend_session(relay, subject, client);
    else if (subject && detached)
        g_hash_table_remove(relay->sessions, subject);
    if (wanted)
        relay->handlers->event(envelope->session, envelope->method, params, relay->data);
}

static gboolean serve_browser(MsRelay *relay, GError **error)
{
    if (!ms_channel_receive(relay->browser, error))
        return FALSE;
    for (;;) {
        g_autoptr(GError) too_large = NULL;
        gsize length = 0;
        const char *text = ms_channel_next(relay->browser, &length, &too_large);
        MsEnvelope envelope;
        if (!text)
            return TRUE;
        if (ms_envelope_read(&envelope, text, length) && envelope.id)
            reply_from_browser(relay, &envelope, text, length, too_large);
        else if (!too_large)
            event_from_browser(relay, &envelope, text, length);
    }
}

static void serve_client(MsRelay *relay, MsClient *client)
{
    g_autoptr(GError) error = NULL;
    gsize length = 0;
    ms_channel_receive(client->channel, &error);
    for (const char *text; !error && (text = ms_channel_next(client->channel, &length, &error));)
        if (!error)
            from_client(relay, client, text, length);
    client->gone |= error != NULL;
}

static gboolean is_lent_to(G_GNUC_UNUSED gpointer session, gpointer holder, gpointer client)
{
    return holder == client;
}

static void flush_and_drop_clients(MsRelay *relay)
{
    for (guint i = relay->clients->len; i-- > 0;) {
        MsClient *client = relay->clients->pdata[i];
        if (!client->gone)
            continue;
        ms_relay_forget(relay, client);
        g_hash_table_foreach_remove(relay->sessions, is_lent_to, client);
        relay->handlers->left(client, relay->data);
        g_ptr_array_remove_index(relay->clients, i);
    }
    for (guint i = 0; i < relay->clients->len; i++) {
        MsClient *client = relay->clients->pdata[i];
        ms_channel_flush(client->channel);
        client->unread_events = MIN(client->unread_events, ms_channel_backlog(client->channel));
    }
    ms_channel_flush(relay->browser);
}

gboolean ms_relay_turn(MsRelay *relay, GPollFD *extra, MsCancel *cancel, MsDeadline deadline,
                       GError **error)
{
    flush_and_drop_clients(relay);
    /* Each channel's first source is the one to read; the browser's come after the clients'. */
    guint clients = relay->clients->len;
    g_autofree GPollFD *sources = g_new(GPollFD, (clients + 1) * MS_CHANNEL_SOURCES + 1);
    g_autofree guint *firsts = g_new(guint, clients + 1);
    guint count = 0;
    for (guint i = 0; i <= clients; i++) {
        MsChannel *channel =
            i < clients ? ((MsClient *)relay->clients->pdata[i])->channel : relay->browser;
        firsts[i] = count;
        count += ms_channel_sources(channel, sources + count);
    }
    if (extra)
        sources[count] = *extra;
    if (!ms_wait(sources, count + (extra != NULL), cancel, deadline, error))
        return FALSE;
    if (extra)
        *extra = sources[count];

    if (sources[firsts[clients]].revents && !serve_browser(relay, error))
        return FALSE;
    for (guint i = 0; i < clients; i++)
        if (sources[firsts[i]].revents)
            serve_client(relay, relay->clients->pdata[i]);
    flush_and_drop_clients(relay);
    return TRUE;
}
