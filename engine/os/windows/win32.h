/* What the Windows layer's files share. Our text is UTF-8, and the system's is UTF-16. */
#pragma once

#define WIN32_LEAN_AND_MEAN
#include <glib.h>
#include <windows.h>

/* For g_auto. It also takes INVALID_HANDLE_VALUE. */
typedef HANDLE MsHandle;
void ms_handle_close(MsHandle handle);
G_DEFINE_AUTO_CLEANUP_FREE_FUNC(MsHandle, ms_handle_close, NULL)

/* For g_auto: memory that the system allocated. */
typedef void *MsLocalMemory;
G_DEFINE_AUTO_CLEANUP_FREE_FUNC(MsLocalMemory, LocalFree, NULL)

/* Becomes ready when the handle is signalled. */
GPollFD ms_handle_source(HANDLE handle);

/* An event that stays signalled until it is reset. */
HANDLE ms_event_new(gboolean signalled);

/* Neither fails: what is not Unicode becomes U+FFFD. Both leave GetLastError() as it was. */
WCHAR *ms_to_wide(const char *text);
char *ms_from_wide(const WCHAR *text);

/* Fails with the message, followed by the system's words for `cause`. */
gboolean ms_fail_win32(GError **error, DWORD cause, const char *reason, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* Opens a file or a folder without getting in anybody's way. Returns NULL if it cannot. */
HANDLE ms_handle_open(const char *path, DWORD access, DWORD disposition);

/* The one spelling of an open file's path, or NULL. */
char *ms_handle_path(HANDLE file);

/* That of an existing file or folder, or NULL. */
char *ms_real_path(const char *path);

/* The folder of the program or DLL that holds `address`. */
char *ms_module_folder(const void *address);
