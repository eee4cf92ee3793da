/* Streams are sockets, not pipes, so that a write to a dead peer raises no signal. */
#include "os/posix/stream-private.h"

#include "base/error.h"
#include "os/posix/platform.h"

#include <errno.h>
#include <glib-unix.h>
#include <unistd.h>

struct MsStream {
    int input;
    int output;
};

MsStream *ms_stream_new(int input, int output)
{
    /* macOS ignores MSG_DONTWAIT in a send that finds no room. */
    g_unix_set_fd_nonblocking(output, TRUE, NULL);
    return g_memdup2(&(MsStream){input, output}, sizeof(MsStream));
}

gboolean ms_stream_pair(MsStream **first, MsStream **second, GError **error)
{
    int ends[2];
    if (!ms_platform_socket_pair(ends))
        return ms_fail(error, MS_ERROR_FAILED, "failed", "cannot open a socket: %s",
                       g_strerror(errno));
    *first = ms_stream_new(ends[0], ends[0]);
    *second = ms_stream_new(ends[1], ends[1]);
    return TRUE;
}

void ms_stream_free(MsStream *stream)
{
    close(stream->input);
    if (stream->output != stream->input)
        close(stream->output);
    g_free(stream);
}

static gssize outcome(gssize moved)
{
    if (moved < 0 && (errno == EAGAIN || errno == EINTR))
        return 0;
    return moved > 0 ? moved : -1;
}

gssize ms_stream_read(MsStream *stream, void *buffer, gsize size)
{
    return outcome(recv(stream->input, buffer, size, MSG_DONTWAIT));
}

gssize ms_stream_write(MsStream *stream, const void *data, gsize size)
{
    return outcome(send(stream->output, data, size, MSG_NOSIGNAL));
}

GPollFD ms_stream_readable(const MsStream *stream)
{
    return (GPollFD){.fd = stream->input, .events = G_IO_IN};
}

GPollFD ms_stream_writable(const MsStream *stream)
{
    return (GPollFD){.fd = stream->output, .events = G_IO_OUT};
}
