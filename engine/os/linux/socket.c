#include "os/socket.h"

#include "base/error.h"
#include "os/posix/stream-private.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

struct MsListener {
    int fd;
    char *path;
};

static void close_keeping_errno(int fd)
{
    int cause = errno;
    close(fd);
    errno = cause;
}

/* An address holds about 100 bytes, so it names the socket through its open folder. */
static int open_socket(const char *path, gboolean listening)
{
    g_autofree char *folder_path = g_path_get_dirname(path);
    g_autofree char *name = g_path_get_basename(path);
    int folder = open(folder_path, O_PATH | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0)
        return -1;
    struct sockaddr_un local = {.sun_family = AF_UNIX};
    g_snprintf(local.sun_path, sizeof local.sun_path, "/proc/self/fd/%d/%s", folder, name);

    const struct sockaddr *address = (const struct sockaddr *)&local;
    int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    gboolean ready =
        fd >= 0 && (listening ? bind(fd, address, sizeof local) == 0 && chmod(path, 0600) == 0 &&
                                    listen(fd, SOMAXCONN) == 0
                              : connect(fd, address, sizeof local) == 0);
    if (fd >= 0 && !ready)
        close_keeping_errno(fd);
    close_keeping_errno(folder);
    return ready ? fd : -1;
}

static MsStream *stream_if_same_user(int fd)
{
    struct ucred peer;
    socklen_t size = sizeof peer;
    if (fd < 0)
        return NULL;
    if (getsockopt(fd, SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 && peer.uid == geteuid())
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
    return stream_if_same_user(accept4(listener->fd, NULL, NULL, SOCK_CLOEXEC));
}

MsStream *ms_socket_connect(const char *path)
{
    return stream_if_same_user(open_socket(path, FALSE));
}
