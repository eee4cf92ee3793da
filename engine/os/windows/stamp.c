#include "os/stamp.h"

#include "os/windows/win32.h"

/* Unlike the time of writing, the time of change is not carried over by a copy. */
char *ms_file_stamp(const char *path)
{
    g_auto(MsHandle) file = ms_handle_open(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING);
    FILE_BASIC_INFO times;
    BY_HANDLE_FILE_INFORMATION facts;
    if (!file || !GetFileInformationByHandleEx(file, FileBasicInfo, &times, sizeof times) ||
        !GetFileInformationByHandle(file, &facts))
        return g_strdup("");
    return g_strdup_printf("%lld %lu.%lu %lu.%lu", times.ChangeTime.QuadPart, facts.nFileSizeHigh,
                           facts.nFileSizeLow, facts.nFileIndexHigh, facts.nFileIndexLow);
}
