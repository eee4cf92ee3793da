#include "store/home.h"

#include "base/error.h"
#include "base/file.h"
#include "os/system.h"

static char *default_folder(void)
{
    return g_build_filename(ms_system_data_folder(), "Monolex", "monosurf", NULL);
}

static char *home_folder(void)
{
    const char *chosen = g_getenv("MONOSURF_HOME");
    if (chosen && *chosen)
        return g_canonicalize_filename(chosen, NULL);
    return default_folder();
}

gboolean ms_home_is_default(void)
{
    g_autofree char *home = home_folder();
    g_autofree char *usual = default_folder();
    return g_str_equal(home, usual);
}

char *ms_home_path(const char *first, ...)
{
    g_autofree char *home = home_folder();
    va_list rest;
    va_start(rest, first);
    g_autofree char *inside = first ? g_build_filename_valist(first, &rest) : NULL;
    va_end(rest);
    return g_build_filename(home, inside, NULL);
}

gboolean ms_home_ensure(GError **error)
{
    g_autofree char *home = home_folder();
    if (ms_folder_ensure(home, error) && ms_system_make_private(home, error))
        return TRUE;
    return ms_hint(error, "Set MONOSURF_HOME to a folder of your own");
}
