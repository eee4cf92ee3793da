/* A browser's debugging endpoint, as --cdp-url names it. */
#pragma once

#include "os/stream.h"

/* Connects to a ws or wss URL, or to the one that an http or https endpoint announces. */
MsStream *ms_endpoint_connect(const char *address, const MsHost *host, MsDeadline deadline,
                              GError **error);
