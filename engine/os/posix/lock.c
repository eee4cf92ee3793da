#include "os/lock.h"

#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

struct MsLock {
    int fd;
};

/* flock has no deadline, so a thread blocks in it and hangs up a pipe when it returns. It holds a
 * duplicate of the descriptor: if the caller has given up by then, the lock ends with the thread.
 */
typedef struct {
    int fd;
    int done;
} Waiter;

static gpointer block_on_lock(gpointer data)
{
    g_autofree Waiter *waiter = data;
    while (flock(waiter->fd, LOCK_EX) != 0 && errno == EINTR)
        continue;
    close(waiter->fd);
    close(waiter->done);
    return NULL;
}

static gboolean take(MsLock *lock, MsCancel *cancel, MsDeadline deadline, GError **error)
{
    if (flock(lock->fd, LOCK_EX | LOCK_NB) == 0)
        return TRUE;
    if (errno == EWOULDBLOCK && ms_deadline_passed(deadline))
        return ms_fail(error, MS_ERROR_TIMEOUT, "timeout", "timed out");
    int done[2];
    if (errno != EWOULDBLOCK || !g_unix_open_pipe(done, FD_CLOEXEC, NULL))
        return ms_fail(error, MS_ERROR_FAILED, "failed", "cannot lock: %s", g_strerror(errno));

    Waiter waiter = {fcntl(lock->fd, F_DUPFD_CLOEXEC, 0), done[1]};
    g_thread_unref(g_thread_new("lock", block_on_lock, g_memdup2(&waiter, sizeof waiter)));
    gboolean woken = ms_wait(&(GPollFD){done[0], G_IO_IN, 0}, 1, cancel, deadline, error);
    close(done[0]);
    return woken && take(lock, cancel, deadline, error);
}

static MsLock *open_lock(const char *path, int flags)
{
    MsLock lock = {open(path, flags | O_CLOEXEC | O_NOFOLLOW, 0600)};
    return lock.fd < 0 ? NULL : g_memdup2(&lock, sizeof lock);
}

/* A holder may remove what it locked, which leaves the next one holding nothing. */
static gboolean still_ours(const MsLock *lock, const char *path)
{
    struct stat held;
    struct stat named;
    return fstat(lock->fd, &held) == 0 && lstat(path, &named) == 0 && held.st_dev == named.st_dev &&
           held.st_ino == named.st_ino;
}

MsLock *ms_lock_acquire(const char *path, MsCancel *cancel, MsDeadline deadline, GError **error)
{
    for (;;) {
        g_autoptr(MsLock) lock = open_lock(path, O_RDWR | O_CREAT);
        if (!lock) {
            ms_error_set(error, MS_ERROR_FAILED, "unwritable", "cannot lock %s: %s", path,
                         g_strerror(errno));
            return NULL;
        }
        if (!take(lock, cancel, deadline, error))
            return NULL;
        if (still_ours(lock, path))
            return g_steal_pointer(&lock);
    }
}

MsLock *ms_lock_try_folder(const char *path)
{
    g_autoptr(MsLock) lock = open_lock(path, O_RDONLY | O_DIRECTORY);
    struct stat status;
    if (lock && fstat(lock->fd, &status) == 0 && status.st_uid == geteuid() &&
        take(lock, NULL, 0, NULL) && still_ours(lock, path))
        return g_steal_pointer(&lock);
    return NULL;
}

void ms_lock_release(MsLock *lock)
{
    close(lock->fd);
    g_free(lock);
}
