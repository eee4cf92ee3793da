/* Shares one browser connection among many clients: it gives each call a new id, and sends each
 * reply and event to whoever it belongs to. It never blocks. Private to keeper/. */
#pragma once

#include "base/json.h"
#include "cdp/channel.h"

typedef struct MsRelay MsRelay;
typedef struct MsClient MsClient;

/* `result` is NULL if the browser refused the call. */
typedef void (*MsRelayReply)(const MsJson *result, gpointer data);

/* An event as the browser sent it. `session` is empty for the browser's own. */
typedef struct {
    const char *session;
    const char *method;
    const char *text;
    gsize length;
} MsRelayEvent;

typedef struct {
    /* A client has called a Keeper.* method; answer with ms_client_reply, now or later. */
    void (*request)(MsClient *client, int id, const char *method, const MsJson *params,
                    gpointer data);
    /* The client is about to be freed. */
    void (*left)(MsClient *client, gpointer data);
    /* One of `events` has happened. `session` is empty for the browser's own. */
    void (*event)(const char *session, const char *method, const MsJson *params, gpointer data);
    const char *const *events;
    /* Sees every event first. TRUE keeps it from the client. */
    gboolean (*overhear)(const MsRelayEvent *event, gpointer data);
} MsRelayHandlers;

/* Takes over the stream. */
MsRelay *ms_relay_new(MsStream *browser, const MsRelayHandlers *handlers, gpointer data);
void ms_relay_free(MsRelay *relay);

void ms_relay_add_client(MsRelay *relay, MsStream *stream);
guint ms_relay_count_clients(const MsRelay *relay);

/* Waits for traffic or for `extra`, and relays what there is. Fails as ms_wait does, or once the
 * browser's connection is closed. */
gboolean ms_relay_turn(MsRelay *relay, GPollFD *extra, MsCancel *cancel, MsDeadline deadline,
                       GError **error);

/* A call of the keeper's own. `on_reply` may be NULL. `params` is as for ms_json_build. */
void ms_relay_call(MsRelay *relay, const char *session, MsRelayReply on_reply, gpointer data,
                   const char *method, const char *params, ...) G_GNUC_PRINTF(6, 7);

/* No reply is delivered with this `data` any more. */
void ms_relay_forget(MsRelay *relay, gpointer data);

/* The client hears this session's events, and may make calls in it, until it leaves. */
void ms_relay_lend_session(MsRelay *relay, const char *session, MsClient *client);

/* Sends the client an event, which is whole JSON text. */
void ms_client_tell(MsClient *client, const char *event);

void ms_client_reply(MsClient *client, int id, const MsJson *result);
void ms_client_refuse(MsClient *client, int id, const char *message);
