/* A two-way byte stream to another process or thread. It never blocks: wait with ms_wait. */
#pragma once

#include "os/cancel.h"

typedef struct MsStream MsStream;

/* Two streams joined to each other. */
gboolean ms_stream_pair(MsStream **first, MsStream **second, GError **error);

void ms_stream_free(MsStream *stream);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsStream, ms_stream_free)

/* These return the bytes moved, 0 if they would have to wait, or -1 once the other end is gone. */
gssize ms_stream_read(MsStream *stream, void *buffer, gsize size);
gssize ms_stream_write(MsStream *stream, const void *data, gsize size);

/* Writes everything, waiting as needed. */
gboolean ms_stream_write_all(MsStream *stream, const void *data, gsize size, MsCancel *cancel,
                             MsDeadline deadline);

GPollFD ms_stream_readable(const MsStream *stream);
GPollFD ms_stream_writable(const MsStream *stream);
