/* A WebSocket, relayed by two threads to a stream in the framing of cdp/channel.h. All that reads
 * CDP therefore knows one kind of connection. */
#pragma once

#include "os/stream.h"

/* Connects to a ws or wss URL. Freeing the stream closes the socket. */
MsStream *ms_websocket_open(GUri *url, const MsHost *host, MsDeadline deadline, GError **error);
