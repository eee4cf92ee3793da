/* Local sockets, named by a path of any length, that connect processes of the same user only. */
#pragma once

#include "os/stream.h"

typedef struct MsListener MsListener;

/* Replaces whatever is at `path`, so the caller must hold a lock that makes the name theirs. */
MsListener *ms_listener_new(const char *path, GError **error);

/* Also removes the name. */
void ms_listener_free(MsListener *listener);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsListener, ms_listener_free)

/* Becomes ready when somebody connects. */
GPollFD ms_listener_source(const MsListener *listener);

/* NULL if nobody is waiting, or if it was another account. */
MsStream *ms_listener_accept(MsListener *listener);

/* NULL if no process of this user listens there. */
MsStream *ms_socket_connect(const char *path);
