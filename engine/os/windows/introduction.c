/* Here a browser answers --version by opening a window, so its file's own description is read. */
#include "os/introduction.h"

#include "os/library.h"
#include "os/windows/win32.h"

#define FUNCTIONS(X) X(GetFileVersionInfoSizeW) X(GetFileVersionInfoW) X(VerQueryValueW)
MS_LAZY_LIBRARY(version, "version.dll", FUNCTIONS)

static void *query(const void *description, const char *path)
{
    g_autofree WCHAR *wide = ms_to_wide(path);
    void *value = NULL;
    UINT size = 0;
    return version.VerQueryValueW(description, wide, &value, &size) && size > 0 ? value : NULL;
}

/* In the first of the file's languages. */
static char *read_field(const void *description, const char *name)
{
    const WORD *language = query(description, "\\VarFileInfo\\Translation");
    if (!language)
        return NULL;
    g_autofree char *path =
        g_strdup_printf("\\StringFileInfo\\%04x%04x\\%s", language[0], language[1], name);
    const WCHAR *text = query(description, path);
    return text ? ms_from_wide(text) : NULL;
}

char *ms_browser_introduction(const char *program, G_GNUC_UNUSED MsDeadline deadline)
{
    g_autofree WCHAR *path = ms_to_wide(program);
    DWORD size = version_load(NULL) ? version.GetFileVersionInfoSizeW(path, NULL) : 0;
    g_autofree void *description = g_malloc(size);
    if (!size || !version.GetFileVersionInfoW(path, 0, size, description))
        return NULL;
    g_autofree char *name = read_field(description, "ProductName");
    g_autofree char *number = read_field(description, "ProductVersion");
    return g_strconcat(name, " ", number, NULL);
}
