#include "os/library.h"

#include "base/error.h"

#include <dlfcn.h>

gboolean ms_library_load(const char *file, const char *const *names, gpointer *table,
                         GError **error)
{
    static GMutex mutex;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&mutex);

    guint count = g_strv_length((GStrv)names);
    if (table[count - 1])
        return TRUE;

    void *library = dlopen(file, RTLD_LAZY | RTLD_LOCAL);
    for (guint i = 0; i < count; i++) {
        table[i] = library ? dlsym(library, names[i]) : NULL;
        if (!table[i]) {
            ms_error_set(error, MS_ERROR_FAILED, "missing_library", "%s", dlerror());
            return ms_hint(error, "Install the package that provides %s", file);
        }
    }
    return TRUE;
}
