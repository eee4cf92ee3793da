/* A holder may remove what it locked, and Windows does not always remove a folder with an open file
 * in it. So a lock is one byte of a single empty file of the user's, chosen by a hash of its path.
 */
#include "os/lock.h"

#include "base/crypto.h"
#include "base/error.h"
#include "os/path.h"
#include "os/system.h"
#include "os/windows/win32.h"

struct MsLock {
    HANDLE file;
    OVERLAPPED place;
    gboolean held;
};

static MsLock *lock_new(const char *path, DWORD disposition)
{
    g_auto(MsHandle) file = ms_handle_open(path, FILE_READ_ATTRIBUTES, disposition);
    g_autofree char *real_path = file ? ms_handle_path(file) : NULL;
    if (!real_path)
        return NULL;
    guint32 hash[crypto_hash_sha256_BYTES / sizeof(guint32)];
    ms_crypto_start();
    crypto_hash_sha256((guint8 *)hash, (const guint8 *)real_path, strlen(real_path));

    g_autofree char *table = g_build_filename(ms_system_data_folder(), "monosurf.locks", NULL);
    MsLock lock = {
        .file = ms_handle_open(table, GENERIC_READ | GENERIC_WRITE, OPEN_ALWAYS),
        .place = {.Offset = hash[0], .OffsetHigh = hash[1] >> 2},
    };
    return lock.file ? g_memdup2(&lock, sizeof lock) : NULL;
}

static gboolean take(MsLock *lock, DWORD flags)
{
    lock->held = LockFileEx(lock->file, LOCKFILE_EXCLUSIVE_LOCK | flags, 0, 1, 0, &lock->place);
    return lock->held;
}

void ms_lock_release(MsLock *lock)
{
    if (lock->held)
        UnlockFileEx(lock->file, 0, 1, 0, &lock->place);
    CloseHandle(lock->file);
    g_free(lock);
}

static DWORD WINAPI block_until_free(void *data)
{
    g_autoptr(MsLock) lock = data;
    take(lock, 0);
    return 0;
}

/* LockFileEx has no deadline, so a thread blocks in it, lets go at once, and ends. */
static gboolean await_free(MsLock *lock, MsCancel *cancel, MsDeadline deadline, GError **error)
{
    g_auto(MsHandle) thread = CreateThread(NULL, 0, block_until_free, lock, 0, NULL);
    if (!thread)
        g_error("cannot start a thread");
    GPollFD ended = ms_handle_source(thread);
    return ms_wait(&ended, 1, cancel, deadline, error);
}

MsLock *ms_lock_acquire(const char *path, MsCancel *cancel, MsDeadline deadline, GError **error)
{
    for (;;) {
        g_autoptr(MsLock) lock = lock_new(path, OPEN_ALWAYS);
        if (lock && take(lock, LOCKFILE_FAIL_IMMEDIATELY))
            return g_steal_pointer(&lock);
        if (!lock || GetLastError() != ERROR_LOCK_VIOLATION)
            ms_fail_win32(error, GetLastError(), "unwritable", "cannot lock %s", path);
        else if (ms_deadline_passed(deadline))
            ms_error_set(error, MS_ERROR_TIMEOUT, "timeout", "timed out");
        else if (await_free(g_steal_pointer(&lock), cancel, deadline, error))
            continue;
        return NULL;
    }
}

MsLock *ms_lock_try_folder(const char *path)
{
    g_autoptr(MsLock) lock = lock_new(path, OPEN_EXISTING);
    /* This also keeps a folder in a shared place, such as C:\Windows\Temp, from other accounts. */
    return lock && take(lock, LOCKFILE_FAIL_IMMEDIATELY) && !ms_path_is_link(path) &&
                   ms_system_make_private(path, NULL)
               ? g_steal_pointer(&lock)
               : NULL;
}
