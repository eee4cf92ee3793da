#include "os/library.h"

#include "os/library-private.h"

gboolean ms_library_load(const char *file, const char *const *names, gpointer *table,
                         GError **error)
{
    static GMutex mutex;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&mutex);

    guint count = g_strv_length((GStrv)names);
    if (table[count - 1])
        return TRUE;

    gpointer library = ms_library_open(file);
    for (guint i = 0; i < count; i++) {
        table[i] = library ? ms_library_find(library, names[i]) : NULL;
        if (!table[i])
            return ms_library_fail(file, error);
    }
    return TRUE;
}
