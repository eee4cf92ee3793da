#include "os/system.h"

#include "base/error.h"
#include "os/posix/platform.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

char *ms_system_program_path(const char *name)
{
    static const char *const places[] = {".", "../bin", "../../bin"};
    g_autofree char *self = ms_platform_own_file();
    g_autofree char *folder = g_path_get_dirname(self ? self : "/");
    for (gsize i = 0; i < G_N_ELEMENTS(places); i++) {
        g_autofree char *path = g_build_filename(folder, places[i], name, NULL);
        if (g_file_test(path, G_FILE_TEST_IS_EXECUTABLE))
            return g_canonicalize_filename(path, NULL);
    }
    return g_build_filename(folder, name, NULL);
}

gboolean ms_system_is_root(void)
{
    return geteuid() == 0;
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
