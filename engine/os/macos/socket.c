#include "os/posix/platform.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/un.h>
#include <unistd.h>

/* The default of 8 KiB would cut a screenshot into hundreds of writes. */
#define BUFFER_SIZE (256 * 1024)

/* Gives the calling thread a working folder of its own; -1 ends that. libSystem has exported it
 * since macOS 10.12, in no public header. */
int pthread_fchdir_np(int fd);

static int prepare(int fd)
{
    const int size = BUFFER_SIZE;
    const int on = 1;
    if (fd >= 0) {
        fcntl(fd, F_SETFD, FD_CLOEXEC);
        setsockopt(fd, SOL_SOCKET, SO_NOSIGPIPE, &on, sizeof on);
        setsockopt(fd, SOL_SOCKET, SO_SNDBUF, &size, sizeof size);
        setsockopt(fd, SOL_SOCKET, SO_RCVBUF, &size, sizeof size);
    }
    return fd;
}

int ms_platform_socket(void)
{
    return prepare(socket(AF_UNIX, SOCK_STREAM, 0));
}

int ms_platform_accept(int listener)
{
    return prepare(accept(listener, NULL, NULL));
}

gboolean ms_platform_socket_pair(int ends[2])
{
    return socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0 && prepare(ends[0]) >= 0 &&
           prepare(ends[1]) >= 0;
}

/* An address holds about 100 bytes, so this thread enters the folder and uses the bare name. */
gboolean ms_platform_socket_call(MsSocketCall call, int fd, const char *folder, const char *name)
{
    int opened = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (opened < 0)
        return FALSE;
    struct sockaddr_un local = {.sun_len = sizeof local, .sun_family = AF_UNIX};
    g_strlcpy(local.sun_path, name, sizeof local.sun_path);
    gboolean done = pthread_fchdir_np(opened) == 0 &&
                    call(fd, (const struct sockaddr *)&local, sizeof local) == 0;
    int cause = errno;
    pthread_fchdir_np(-1);
    close(opened);
    errno = cause;
    return done;
}

gboolean ms_platform_peer_is_same_user(int fd)
{
    uid_t user;
    gid_t group;
    return getpeereid(fd, &user, &group) == 0 && user == geteuid();
}
