/* What a client sends to a keeper, and after a blank line what the browser answers. */
#include "fuzz.h"

#include "keeper/relay.h"

#define TURNS 3

static void on_request(MsClient *client, int id, G_GNUC_UNUSED const char *method,
                       G_GNUC_UNUSED const MsJson *params, gpointer relay)
{
    ms_relay_lend_session(*(MsRelay **)relay, "S", client);
    ms_client_refuse(client, id, "no");
}

static void on_left(G_GNUC_UNUSED MsClient *client, G_GNUC_UNUSED gpointer data)
{
}

static void on_event(G_GNUC_UNUSED const char *session, const char *method,
                     G_GNUC_UNUSED const MsJson *params, G_GNUC_UNUSED gpointer data)
{
    g_assert_cmpstr(method, ==, "Target.targetCrashed");
}

static gboolean overhear(G_GNUC_UNUSED const MsRelayEvent *event, G_GNUC_UNUSED gpointer data)
{
    return FALSE;
}

static void relay_all(MsRelay *relay)
{
    MsCancel *never = ms_cancel_new();
    MsCancel *ready = ms_cancel_new();
    ms_cancel_trigger(ready);
    for (int turn = 0; turn < TURNS; turn++) {
        GPollFD always = ms_cancel_source(ready);
        ms_relay_turn(relay, &always, never, MS_NO_DEADLINE, NULL);
    }
    ms_cancel_free(ready);
    ms_cancel_free(never);
}

void ms_fuzz(const char *text, gsize length)
{
    static const char *const events[] = {"Target.targetCrashed", NULL};
    static const MsRelayHandlers handlers = {on_request, on_left, on_event, events, overhear};
    const char *gap = strstr(text, "\n\n");
    gsize sent = gap ? (gsize)(gap - text) : length;

    g_autoptr(MsStream) browser = NULL;
    g_autoptr(MsStream) client = NULL;
    MsStream *pipe = NULL;
    g_assert_true(ms_stream_pair(&pipe, &browser, NULL));
    MsRelay *relay = ms_relay_new(pipe, &handlers, &relay);
    ms_relay_add_client(relay, ms_fuzz_stream(text, sent, &client));
    relay_all(relay);

    for (const char *line = gap ? gap + 2 : ""; *line; line += *line == '\n') {
        gsize size = strcspn(line, "\n");
        ms_stream_write(browser, line, size);
        ms_stream_write(browser, "", 1);
        line += size;
    }
    relay_all(relay);
    ms_relay_free(relay);
}
