#include "os/socket.h"

#include "base/error.h"
#include "os/posix/platform.h"
#include "os/posix/stream-private.h"

#include <errno.h>
#include <glib-unix.h>
#include <sys/stat.h>
#include <unistd.h>

struct MsListener {
    int fd;
    char *path;
};

static int open_socket(const char *path, gboolean listening)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *name = g_path_get_basename(path);
    int fd = ms_platform_socket();
    if (fd < 0)
        return -1;
    if (g_unix_set_fd_nonblocking(fd, TRUE, NULL) &&
        ms_platform_socket_call(listening ? bind : connect, fd, folder, name) &&
        (!listening || (chmod(path, 0600) == 0 && listen(fd, SOMAXCONN) == 0)))
        return fd;
    int cause = errno;
    close(fd);
    errno = cause;
    return -1;
}

static MsStream *stream_if_same_user(int fd)
{
    if (fd < 0)
        return NULL;
    if (ms_platform_peer_is_same_user(fd))
        return ms_stream_new(fd, fd);
    close(fd);
    return NULL;
}

MsListener *ms_listener_new(const char *path, GError **error)
{
    unlink(path);
    int fd = open_socket(path, TRUE);
    if (fd >= 0)
        return g_memdup2(&(MsListener){fd, g_strdup(path)}, sizeof(MsListener));
    ms_error_set(error, MS_ERROR_FAILED, "unwritable", "cannot listen at %s: %s", path,
                 g_strerror(errno));
    return NULL;
}

void ms_listener_free(MsListener *listener)
{
    unlink(listener->path);
    close(listener->fd);
    g_free(listener->path);
    g_free(listener);
}

GPollFD ms_listener_source(const MsListener *listener)
{
    return (GPollFD){.fd = listener->fd, .events = G_IO_IN};
}

MsStream *ms_listener_accept(MsListener *listener)
{
    return stream_if_same_user(ms_platform_accept(listener->fd));
}

MsStream *ms_socket_connect(const char *path)
{
    return stream_if_same_user(open_socket(path, FALSE));
}
