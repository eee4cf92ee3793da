#include "os/windows/pipe.h"

#include "base/crypto.h"
#include "os/windows/account.h"

#define CAPACITY (256 * 1024)

char *ms_pipe_new_name(void)
{
    guint8 random[16];
    char digits[2 * sizeof random + 1];
    ms_crypto_start();
    randombytes_buf(random, sizeof random);
    sodium_bin2hex(digits, sizeof digits, random, sizeof random);
    return g_strconcat(MS_PIPE_PREFIX, digits, NULL);
}

HANDLE ms_pipe_create(const char *name, gboolean first)
{
    g_auto(MsLocalMemory) descriptor = ms_account_only();
    SECURITY_ATTRIBUTES security = {sizeof security, descriptor, FALSE};
    DWORD mode =
        PIPE_ACCESS_DUPLEX | FILE_FLAG_OVERLAPPED | (first ? FILE_FLAG_FIRST_PIPE_INSTANCE : 0);
    HANDLE pipe = CreateNamedPipeA(name, mode, PIPE_TYPE_BYTE | PIPE_REJECT_REMOTE_CLIENTS,
                                   PIPE_UNLIMITED_INSTANCES, CAPACITY, CAPACITY, 0, &security);
    return pipe == INVALID_HANDLE_VALUE ? NULL : pipe;
}

HANDLE ms_pipe_open(const char *name, DWORD flags)
{
    /* Whoever holds the other end may not act as this account. */
    HANDLE pipe = CreateFileA(name, GENERIC_READ | GENERIC_WRITE, 0, NULL, OPEN_EXISTING,
                              flags | SECURITY_SQOS_PRESENT | SECURITY_ANONYMOUS, NULL);
    return pipe == INVALID_HANDLE_VALUE ? NULL : pipe;
}

HANDLE ms_pipe_pair(DWORD flags, HANDLE *other, GError **error)
{
    g_autofree char *name = ms_pipe_new_name();
    g_auto(MsHandle) pipe = ms_pipe_create(name, TRUE);
    *other = pipe ? ms_pipe_open(name, flags) : NULL;
    if (*other)
        return g_steal_pointer(&pipe);
    ms_fail_win32(error, GetLastError(), "failed", "cannot open a pipe");
    return NULL;
}
