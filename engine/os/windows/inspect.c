#include "os/inspect.h"

#include "os/library.h"
#include "os/windows/account.h"

#include <winsock2.h>
#include <ws2ipdef.h>

#include <iphlpapi.h>
#include <shellapi.h>
#include <winternl.h>

#define FUNCTIONS(X) X(GetExtendedTcpTable)
MS_LAZY_LIBRARY(tcp, "iphlpapi.dll", FUNCTIONS)

/* Handles are multiples of four. A browser has a few thousand, and opens its files early. */
#define HANDLE_STEP 4
#define MOST_HANDLES 16384

static void *read_listeners(ULONG family)
{
    g_autofree void *table = NULL;
    DWORD size = 0;
    DWORD status = tcp_load(NULL) ? ERROR_INSUFFICIENT_BUFFER : ERROR_NOT_SUPPORTED;
    while (status == ERROR_INSUFFICIENT_BUFFER) {
        table = g_realloc(table, size);
        status =
            tcp.GetExtendedTcpTable(table, &size, FALSE, family, TCP_TABLE_OWNER_PID_LISTENER, 0);
    }
    return status == NO_ERROR ? g_steal_pointer(&table) : NULL;
}

/* The table names no account. A listener that has no process to ask is not called foreign, and
 * nothing will prove it ours. */
static void add_listener(GArray *listeners, const char *address, DWORD pid)
{
    g_auto(MsHandle) process = OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, FALSE, pid);
    gboolean unknown = !process && GetLastError() != ERROR_ACCESS_DENIED;
    MsListenerFacts listener = {address, unknown || (process && ms_account_runs(process)),
                                unknown ? 0 : (int)pid};
    g_array_append_val(listeners, listener);
}

static gboolean is_port(DWORD stated, int port)
{
    return g_ntohs((guint16)stated) == port;
}

GArray *ms_inspect_listeners(int port)
{
    GArray *listeners = g_array_new(FALSE, FALSE, sizeof(MsListenerFacts));
    g_autofree MIB_TCPTABLE_OWNER_PID *four = read_listeners(AF_INET);
    for (DWORD i = 0; four && i < four->dwNumEntries; i++) {
        const MIB_TCPROW_OWNER_PID *row = four->table + i;
        if (row->dwState == MIB_TCP_STATE_LISTEN && is_port(row->dwLocalPort, port) &&
            (row->dwLocalAddr == INADDR_ANY || g_ntohl(row->dwLocalAddr) == INADDR_LOOPBACK))
            add_listener(listeners, "127.0.0.1", row->dwOwningPid);
    }
    g_autofree MIB_TCP6TABLE_OWNER_PID *six = read_listeners(AF_INET6);
    for (DWORD i = 0; six && i < six->dwNumEntries; i++) {
        static const UCHAR zeros[15];
        const MIB_TCP6ROW_OWNER_PID *row = six->table + i;
        if (row->dwState == MIB_TCP_STATE_LISTEN && is_port(row->dwLocalPort, port) &&
            memcmp(row->ucLocalAddr, zeros, sizeof zeros) == 0 &&
            row->ucLocalAddr[sizeof zeros] <= 1)
            add_listener(listeners, "::1", row->dwOwningPid);
    }
    return listeners;
}

static WCHAR *read_command_line(HANDLE process)
{
    PROCESS_BASIC_INFORMATION basics;
    PEB block;
    RTL_USER_PROCESS_PARAMETERS parameters;
    if (NtQueryInformationProcess(process, ProcessBasicInformation, &basics, sizeof basics, NULL) ||
        !ReadProcessMemory(process, basics.PebBaseAddress, &block, sizeof block, NULL) ||
        !ReadProcessMemory(process, block.ProcessParameters, &parameters, sizeof parameters, NULL))
        return NULL;
    const UNICODE_STRING *found = &parameters.CommandLine;
    g_autofree WCHAR *line = g_new0(WCHAR, found->Length / sizeof(WCHAR) + 2);
    return ReadProcessMemory(process, found->Buffer, line, found->Length, NULL) && *line
               ? g_steal_pointer(&line)
               : NULL;
}

GStrv ms_inspect_arguments(int pid)
{
    g_auto(MsHandle) process =
        OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION | PROCESS_VM_READ, FALSE, pid);
    g_autofree WCHAR *line = process ? read_command_line(process) : NULL;
    int count = 0;
    g_auto(MsLocalMemory) words = line ? CommandLineToArgvW(line, &count) : NULL;
    if (!words)
        return NULL;
    GStrv arguments = g_new0(char *, count + 1);
    for (int i = 0; i < count; i++)
        arguments[i] = ms_from_wide(((WCHAR **)words)[i]);
    return arguments;
}

gboolean ms_inspect_is_same_user(int pid)
{
    g_auto(MsHandle) process = OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, FALSE, pid);
    return process && ms_account_runs(process);
}

/* Windows documents no list of another process's handles, so each possible one is tried. */
gboolean ms_inspect_uses_folder(int pid, const char *folder)
{
    g_auto(MsHandle) process = OpenProcess(PROCESS_DUP_HANDLE, FALSE, pid);
    g_autofree char *resolved = ms_real_path(folder);
    g_autofree char *prefix = g_strconcat(resolved, G_DIR_SEPARATOR_S, NULL);
    for (gintptr i = 1; process && prefix && i <= MOST_HANDLES; i++) {
        g_auto(MsHandle) copy = NULL;
        /* Asking for the name of a pipe could block. */
        if (!DuplicateHandle(process, (HANDLE)(i * HANDLE_STEP), GetCurrentProcess(), &copy, 0,
                             FALSE, DUPLICATE_SAME_ACCESS) ||
            GetFileType(copy) != FILE_TYPE_DISK)
            continue;
        g_autofree char *path = ms_handle_path(copy);
        if (path && g_str_has_prefix(path, prefix))
            return TRUE;
    }
    return FALSE;
}

/* Here Chromium's lock is a hidden window, with the folder as its title. It names no machine. */
int ms_inspect_profile_lock(const char *data_folder, G_GNUC_UNUSED char **other_host)
{
    g_autofree WCHAR *title = ms_to_wide(data_folder);
    HWND window = FindWindowExW(HWND_MESSAGE, NULL, L"Chrome_MessageWindow", title);
    DWORD pid = 0;
    if (window)
        GetWindowThreadProcessId(window, &pid);
    return (int)pid;
}
