#include "os/system.h"

#include "base/error.h"

#include <errno.h>
#include <malloc.h>
#include <sys/stat.h>
#include <unistd.h>

const char *ms_system_data_folder(void)
{
    return g_get_user_data_dir();
}

char *ms_system_program_path(const char *name)
{
    g_autofree char *self = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *folder = g_path_get_dirname(self ? self : "");
    return g_build_filename(folder, name, NULL);
}

gboolean ms_system_is_root(void)
{
    return geteuid() == 0;
}

void ms_system_release_memory(void)
{
    malloc_trim(0);
}

gboolean ms_system_has_display(void)
{
    const char *x11 = g_getenv("DISPLAY");
    const char *wayland = g_getenv("WAYLAND_DISPLAY");
    return (x11 && *x11) || (wayland && *wayland);
}

gboolean ms_system_make_private(const char *folder, GError **error)
{
    struct stat status;
    gboolean found = stat(folder, &status) == 0;
    if (found && status.st_uid != geteuid())
        return ms_fail(error, MS_ERROR_FAILED, "foreign_folder", "%s belongs to another account",
                       folder);
    if (found && ((status.st_mode & 077) == 0 || chmod(folder, status.st_mode & 0700) == 0))
        return TRUE;
    return ms_fail(error, MS_ERROR_FAILED, "unwritable", "cannot make %s private: %s", folder,
                   g_strerror(errno));
}
