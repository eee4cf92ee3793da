#include "os/windows/win32.h"

#include "base/error.h"

/* The longest path that Windows has, in UTF-16 units. */
#define LONGEST_PATH 32768

/* A thread of ours can outlast a call, so libmonosurf.dll must never be unloaded. */
__attribute__((constructor)) static void stay_loaded(void)
{
    GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN,
                       (const void *)stay_loaded, &(HMODULE){NULL});
}

void ms_handle_close(MsHandle handle)
{
    DWORD cause = GetLastError();
    if (handle && handle != INVALID_HANDLE_VALUE)
        CloseHandle(handle);
    SetLastError(cause);
}

GPollFD ms_handle_source(HANDLE handle)
{
    return (GPollFD){.fd = handle ? (gintptr)handle : -1, .events = G_IO_IN};
}

HANDLE ms_event_new(gboolean signalled)
{
    HANDLE event = CreateEventW(NULL, TRUE, signalled, NULL);
    if (!event)
        g_error("out of handles");
    return event;
}

WCHAR *ms_to_wide(const char *text)
{
    int size = MultiByteToWideChar(CP_UTF8, 0, text, -1, NULL, 0);
    WCHAR *wide = g_new0(WCHAR, size + 1);
    MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, size);
    return wide;
}

char *ms_from_wide(const WCHAR *text)
{
    int size = WideCharToMultiByte(CP_UTF8, 0, text, -1, NULL, 0, NULL, NULL);
    char *narrow = g_malloc0(size + 1);
    WideCharToMultiByte(CP_UTF8, 0, text, -1, narrow, size, NULL, NULL);
    return narrow;
}

gboolean ms_fail_win32(GError **error, DWORD cause, const char *reason, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_autofree char *message = g_strdup_vprintf(format, values);
    va_end(values);
    g_autofree char *words = g_win32_error_message((int)cause);
    return ms_fail(error, MS_ERROR_FAILED, reason, "%s: %s (error %lu)", message, words, cause);
}

HANDLE ms_handle_open(const char *path, DWORD access, DWORD disposition)
{
    g_autofree WCHAR *name = ms_to_wide(path);
    HANDLE file = CreateFileW(name, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                              NULL, disposition, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    return file == INVALID_HANDLE_VALUE ? NULL : file;
}

char *ms_handle_path(HANDLE file)
{
    g_autofree WCHAR *name = g_new(WCHAR, LONGEST_PATH);
    DWORD length = GetFinalPathNameByHandleW(file, name, LONGEST_PATH, FILE_NAME_NORMALIZED);
    return length > 0 && length < LONGEST_PATH ? ms_from_wide(name) : NULL;
}

char *ms_real_path(const char *path)
{
    g_auto(MsHandle) file = ms_handle_open(path, 0, OPEN_EXISTING);
    return file ? ms_handle_path(file) : NULL;
}

char *ms_module_folder(const void *address)
{
    HMODULE module = NULL;
    GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS |
                           GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
                       address, &module);
    g_autofree WCHAR *name = g_new0(WCHAR, LONGEST_PATH);
    GetModuleFileNameW(module, name, LONGEST_PATH);
    g_autofree char *path = ms_from_wide(name);
    return g_path_get_dirname(path);
}
