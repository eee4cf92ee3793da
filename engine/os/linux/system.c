#include "os/system.h"

#include "base/error.h"

#include <dlfcn.h>
#include <errno.h>
#include <link.h>
#include <malloc.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#define MEMORY_FOLDER "/dev/shm"
#define PLENTY ((guint64)2 << 30)

const char *ms_system_data_folder(void)
{
    return g_get_user_data_dir();
}

const char *ms_system_scratch_folder(void)
{
    struct statvfs memory;
    gboolean roomy = statvfs(MEMORY_FOLDER, &memory) == 0 && access(MEMORY_FOLDER, W_OK) == 0 &&
                     (guint64)memory.f_bavail * memory.f_frsize >= PLENTY;
    return roomy && !g_getenv("TMPDIR") ? MEMORY_FOLDER : g_get_tmp_dir();
}

/* The file that holds this code: a program, or libmonosurf. */
static char *own_file(void)
{
    Dl_info symbol;
    struct link_map *module = NULL;
    dladdr1((void *)own_file, &symbol, (void **)&module, RTLD_DL_LINKMAP);
    /* The link still reads after an upgrade has replaced the program. */
    return module && *module->l_name ? realpath(module->l_name, NULL)
                                     : g_file_read_link("/proc/self/exe", NULL);
}

char *ms_system_program_path(const char *name)
{
    static const char *const places[] = {".", "../bin", "../../bin"};
    g_autofree char *self = own_file();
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
