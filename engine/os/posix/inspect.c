#include "os/inspect.h"

#include "os/posix/platform.h"

#include <stdlib.h>

gboolean ms_inspect_uses_folder(int pid, const char *folder)
{
    g_autofree char *resolved = realpath(folder, NULL);
    g_autofree char *prefix = g_strconcat(resolved ? resolved : folder, "/", NULL);
    return ms_platform_has_open(pid, prefix);
}

int ms_inspect_profile_lock(const char *data_folder, char **other_host)
{
    g_autofree char *path = g_build_filename(data_folder, "SingletonLock", NULL);
    g_autofree char *owner = g_file_read_link(path, NULL);
    char *dash = owner ? strrchr(owner, '-') : NULL;
    if (!dash)
        return 0;
    *dash = '\0';
    if (!ms_platform_is_this_host(owner))
        *other_host = g_strdup(owner);
    return (int)g_ascii_strtoll(dash + 1, NULL, 10);
}
