#include "os/path.h"

#include "os/windows/win32.h"

static gboolean identify(const char *path, BY_HANDLE_FILE_INFORMATION *facts)
{
    g_auto(MsHandle) file = ms_handle_open(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING);
    return file && GetFileInformationByHandle(file, facts);
}

gboolean ms_path_is_same(const char *path, const char *other)
{
    BY_HANDLE_FILE_INFORMATION first;
    BY_HANDLE_FILE_INFORMATION second;
    return identify(path, &first) && identify(other, &second) &&
           first.dwVolumeSerialNumber == second.dwVolumeSerialNumber &&
           first.nFileIndexHigh == second.nFileIndexHigh &&
           first.nFileIndexLow == second.nFileIndexLow;
}

/* Not every reparse point is a link: OneDrive's files are such points too. */
gboolean ms_path_is_link(const char *path)
{
    g_autofree WCHAR *name = ms_to_wide(path);
    g_auto(MsHandle) file =
        CreateFileW(name, FILE_READ_ATTRIBUTES, FILE_SHARE_READ | FILE_SHARE_WRITE, NULL,
                    OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS | FILE_FLAG_OPEN_REPARSE_POINT, NULL);
    FILE_ATTRIBUTE_TAG_INFO facts;
    return GetFileInformationByHandleEx(file, FileAttributeTagInfo, &facts, sizeof facts) &&
           (facts.FileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) &&
           IsReparseTagNameSurrogate(facts.ReparseTag);
}
