#include "os/system.h"

#include "os/macos/formats.h"
#include "os/posix/platform.h"

#include <bsm/audit.h>
#include <dlfcn.h>
#include <malloc/malloc.h>
#include <stdlib.h>

const char *ms_system_data_folder(void)
{
    g_autofree char *path = g_build_filename(g_get_home_dir(), "Library/Application Support", NULL);
    return g_intern_string(path);
}

char *ms_platform_cache_path(const char *name)
{
    return g_build_filename(g_get_home_dir(), "Library/Caches", name, NULL);
}

const char *ms_system_scratch_folder(void)
{
    return g_get_tmp_dir();
}

char *ms_platform_own_file(void)
{
    Dl_info symbol;
    if (!dladdr((const void *)ms_platform_own_file, &symbol))
        return NULL;
    /* A program that still runs from a keg that an upgrade removed has no real path. */
    g_autofree char *real = realpath(symbol.dli_fname, NULL);
    return ms_macos_lasting_path(real ? real : symbol.dli_fname);
}

void ms_system_release_memory(void)
{
    malloc_zone_pressure_relief(NULL, 0);
}

/* A session over SSH has no window server. */
gboolean ms_system_has_display(void)
{
    auditinfo_addr_t session;
    return getaudit_addr(&session, sizeof session) != 0 ||
           (session.ai_flags & AU_SESSION_FLAG_HAS_GRAPHIC_ACCESS);
}
