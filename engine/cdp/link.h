/* The only door to libwebsockets. Private to cdp/. */
#pragma once

#include <glib.h>

/* Room that libwebsockets needs in front of a message. */
#define MS_LINK_HEADROOM 32

/* One outgoing connection, with an event loop of its own. It never goes through a proxy, since
 * CDP carries cookies, and it sends no Origin, which Chromium would refuse. */
typedef struct MsLink MsLink;

typedef struct {
    /* The server accepted: the WebSocket is open, or the HTTP answer has begun. */
    void (*opened)(gpointer data);
    /* Takes a piece of the body or of a message. FALSE closes the link. */
    gboolean (*received)(const char *bytes, gsize length, gboolean last, gpointer data);
    /* Hands over the next message to send, with MS_LINK_HEADROOM spare bytes in front, or NULL. */
    GString *(*next_message)(gpointer data);
} MsLinkHandlers;

/* For ws and wss a WebSocket; for http and https a GET. */
MsLink *ms_link_new(GUri *url, const MsLinkHandlers *handlers, gpointer data, GError **error);
void ms_link_free(MsLink *link);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsLink, ms_link_free)

/* Connects, and serves the link until it closes or is stopped. Fails if it never opened. */
gboolean ms_link_run(MsLink *link, GError **error);

/* From any thread: says that there is a message to send, or ends ms_link_run. */
void ms_link_wake(MsLink *link);
void ms_link_stop(MsLink *link);
