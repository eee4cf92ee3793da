/* monosurf-link.exe stands in for a symbolic link, which Windows lets only administrators make. It
 * starts its target with its own command line and streams, and needs no DLL of ours. */
#include "link.h"

#include <wchar.h>
#include <windows.h>

#define LONGEST_PATH 32768
#define CANNOT_START 127

static BOOL read_target(WCHAR *target)
{
    static WCHAR note[LONGEST_PATH + sizeof MS_LINK_TARGET_SUFFIX];
    static char text[LONGEST_PATH];
    GetModuleFileNameW(NULL, note, LONGEST_PATH);
    wcscat(note, L"" MS_LINK_TARGET_SUFFIX);
    HANDLE file = CreateFileW(note, GENERIC_READ, FILE_SHARE_READ, NULL, OPEN_EXISTING, 0, NULL);
    DWORD length = 0;
    BOOL found = ReadFile(file, text, sizeof text - 1, &length, NULL);
    CloseHandle(file);
    return found && MultiByteToWideChar(CP_UTF8, 0, text, -1, target, LONGEST_PATH);
}

int main(void)
{
    static WCHAR target[LONGEST_PATH];
    STARTUPINFOW start = {
        .cb = sizeof start,
        .dwFlags = STARTF_USESTDHANDLES,
        .hStdInput = GetStdHandle(STD_INPUT_HANDLE),
        .hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE),
        .hStdError = GetStdHandle(STD_ERROR_HANDLE),
    };
    PROCESS_INFORMATION child;
    DWORD status = CANNOT_START;
    if (read_target(target) && CreateProcessW(target, GetCommandLineW(), NULL, NULL, TRUE, 0, NULL,
                                              NULL, &start, &child)) {
        WaitForSingleObject(child.hProcess, INFINITE);
        GetExitCodeProcess(child.hProcess, &status);
    }
    return (int)status;
}
