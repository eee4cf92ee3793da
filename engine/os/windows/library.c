#include "os/library-private.h"

#include "base/error.h"
#include "os/windows/win32.h"

/* Ours lie beside GLib's DLL, and the rest are the system's. The usual search would also try the
 * current folder, where anybody's download may have that name. */
gpointer ms_library_open(const char *file)
{
    g_autofree char *folder = ms_module_folder(&glib_major_version);
    g_autofree char *path = g_build_filename(folder, file, NULL);
    gboolean ours = g_file_test(path, G_FILE_TEST_EXISTS);
    g_autofree WCHAR *name = ms_to_wide(ours ? path : file);
    return LoadLibraryExW(
        name, NULL, LOAD_LIBRARY_SEARCH_SYSTEM32 | (ours ? LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR : 0));
}

gpointer ms_library_find(gpointer library, const char *name)
{
    return (gpointer)GetProcAddress(library, name);
}

gboolean ms_library_fail(const char *file, GError **error)
{
    ms_fail_win32(error, GetLastError(), "missing_library", "cannot load %s", file);
    return ms_hint(error, "Install MonoSurf again");
}
