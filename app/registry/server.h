/* The HTTP server: its socket, its thread and its clients. */
#pragma once

#include "folder.h"

typedef struct MsServer MsServer;

typedef struct {
    const char *address; /* IPv4 or IPv6 */
    int port;            /* 0 takes a free one */
    /* PEM, or both NULL for plain HTTP. */
    const char *certificate;
    const char *private_key;
} MsServerOptions;

/* Serves until it is stopped, and meanwhile has the folder to itself. The options' strings must
 * last as long. */
MsServer *ms_server_start(MsFolder *folder, const MsServerOptions *options, const MsHost *host,
                          GError **error);

int ms_server_port(const MsServer *server);

void ms_server_stop(MsServer *server);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsServer, ms_server_stop)
