/* What every keeper does: answers the protocol of keeper/protocol.h for one browser. Private to
 * keeper/. */
#pragma once

#include "os/socket.h"

typedef struct MsServer MsServer;

typedef struct {
    gboolean headed;
    gboolean has_port;
    int idle_seconds;         /* 0 never stops */
    gboolean for_one_session; /* it stops once its step session has ended */
} MsServerSettings;

/* Takes over the stream, and returns once the browser has answered on it. */
MsServer *ms_server_new(MsStream *browser, MsServerSettings settings, MsCancel *cancel,
                        MsDeadline deadline, GError **error);
void ms_server_free(MsServer *server);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsServer, ms_server_free)

/* What the browser says that its process is. */
int ms_server_browser_pid(const MsServer *server);

/* Serves until it is stopped, cancelled or idle, or the last window is closed. Returns FALSE if the
 * browser ended first. */
gboolean ms_server_run(MsServer *server, MsListener *listener, MsCancel *cancel);

/* Asks the browser to close, which makes sure that fresh cookies reach the disk, and waits until it
 * hangs up. If it is one that drops session cookies, they are given an expiry first. */
void ms_server_close_browser(MsServer *server, gboolean drops_session_cookies);
