#include "os/system.h"

#include "os/posix/platform.h"

#include <dlfcn.h>
#include <link.h>
#include <malloc.h>
#include <stdlib.h>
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

char *ms_platform_own_file(void)
{
    Dl_info symbol;
    struct link_map *module = NULL;
    dladdr1((void *)ms_platform_own_file, &symbol, (void **)&module, RTLD_DL_LINKMAP);
    /* The link still reads after an upgrade has replaced the program. */
    return module && *module->l_name ? realpath(module->l_name, NULL)
                                     : g_file_read_link("/proc/self/exe", NULL);
}

char *ms_platform_cache_path(const char *name)
{
    return g_build_filename(g_get_user_cache_dir(), name, NULL);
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
