#include "os/library.h"

#include "base/error.h"
#include "os/windows/win32.h"

/* Ours lie beside GLib's DLL, and the rest are the system's. The usual search would also try the
 * current folder, where anybody's download may have that name. */
static HMODULE open_library(const char *file)
{
    g_autofree char *folder = ms_module_folder(&glib_major_version);
    g_autofree char *path = g_build_filename(folder, file, NULL);
    gboolean ours = g_file_test(path, G_FILE_TEST_EXISTS);
    g_autofree WCHAR *name = ms_to_wide(ours ? path : file);
    return LoadLibraryExW(
        name, NULL, LOAD_LIBRARY_SEARCH_SYSTEM32 | (ours ? LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR : 0));
}

gboolean ms_library_load(const char *file, const char *const *names, gpointer *table,
                         GError **error)
{
    static GMutex mutex;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&mutex);

    guint count = g_strv_length((GStrv)names);
    if (table[count - 1])
        return TRUE;

    HMODULE library = open_library(file);
    for (guint i = 0; i < count; i++) {
        table[i] = library ? (gpointer)GetProcAddress(library, names[i]) : NULL;
        if (!table[i]) {
            ms_fail_win32(error, GetLastError(), "missing_library", "cannot load %s", file);
            return ms_hint(error, "Install MonoSurf again");
        }
    }
    return TRUE;
}
