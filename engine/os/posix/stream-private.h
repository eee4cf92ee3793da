#pragma once

#include "os/stream.h"

/* Takes over two sockets, which may be the same one. */
MsStream *ms_stream_new(int input, int output);
