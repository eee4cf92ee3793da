#include "os/posix/platform.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/un.h>
#include <unistd.h>

int ms_platform_socket(void)
{
    return socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
}

int ms_platform_accept(int listener)
{
    return accept4(listener, NULL, NULL, SOCK_CLOEXEC);
}

gboolean ms_platform_socket_pair(int ends[2])
{
    return socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0;
}

/* An address holds about 100 bytes, so it names the socket through its open folder. */
gboolean ms_platform_socket_call(MsSocketCall call, int fd, const char *folder, const char *name)
{
    int opened = open(folder, O_PATH | O_DIRECTORY | O_CLOEXEC);
    if (opened < 0)
        return FALSE;
    struct sockaddr_un local = {.sun_family = AF_UNIX};
    g_snprintf(local.sun_path, sizeof local.sun_path, "/proc/self/fd/%d/%s", opened, name);
    gboolean done = call(fd, (const struct sockaddr *)&local, sizeof local) == 0;
    int cause = errno;
    close(opened);
    errno = cause;
    return done;
}

gboolean ms_platform_peer_is_same_user(int fd)
{
    struct ucred peer;
    socklen_t size = sizeof peer;
    return getsockopt(fd, SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 && peer.uid == geteuid();
}
