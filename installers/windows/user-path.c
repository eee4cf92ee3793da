/* user-path add|remove FOLDER: edits the user's PATH for the installer, whose own strings are too
 * short to hold a long one. */
#include <wchar.h>
#include <windows.h>

#define LONGEST_VALUE 32768

/* Copies the entries of `path` that are not `folder`, exactly as they are. */
static void copy_without(WCHAR *result, const WCHAR *path, const WCHAR *folder)
{
    const WCHAR *separator = L"";
    do {
        size_t length = wcscspn(path, L";");
        if (length != wcslen(folder) || _wcsnicmp(path, folder, length) != 0) {
            wcsncat(wcscat(result, separator), path, length);
            separator = L";";
        }
        path += length;
    } while (*path++);
}

int wmain(int argc, WCHAR **argv)
{
    static WCHAR before[LONGEST_VALUE];
    static WCHAR after[2 * LONGEST_VALUE];
    DWORD type = REG_EXPAND_SZ;
    DWORD size = sizeof before;
    LSTATUS status =
        RegGetValueW(HKEY_CURRENT_USER, L"Environment", L"Path",
                     RRF_RT_REG_SZ | RRF_RT_REG_EXPAND_SZ | RRF_NOEXPAND, &type, before, &size);
    if (argc != 3 || wcschr(argv[2], L';') || (status && status != ERROR_FILE_NOT_FOUND))
        return 1;

    copy_without(after, before, argv[2]);
    if (wcscmp(argv[1], L"add") == 0)
        wcscat(wcscat(after, *after ? L";" : L""), argv[2]);
    return wcscmp(before, after) != 0 &&
           RegSetKeyValueW(HKEY_CURRENT_USER, L"Environment", L"Path",
                           status ? REG_EXPAND_SZ : type, after,
                           (wcslen(after) + 1) * sizeof *after) != ERROR_SUCCESS;
}
