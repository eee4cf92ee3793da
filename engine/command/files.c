#include "command/files.h"

#include "base/error.h"
#include "os/path.h"
#include "session/confine.h"
#include "store/home.h"

/* The depth of `path` below `folder`, or -1 if it is elsewhere. Both are canonical. A caller
 * that does not ask about links means the folder under any of its names. */
static int depth_below(const char *path, const char *folder, gboolean *linked)
{
    g_autofree char *place = g_strdup(path);
    for (int depth = 0;; depth++) {
        if (g_str_equal(place, folder) || (!linked && ms_path_is_same(place, folder)))
            return depth;
        if (linked && ms_path_is_link(place))
            *linked = TRUE;
        g_autofree char *child = g_steal_pointer(&place);
        place = g_path_get_dirname(child);
        if (g_str_equal(place, child))
            return -1;
    }
}

static gboolean check_place(const char *path, const char *folder, GError **error)
{
    gboolean linked = FALSE;
    if (depth_below(path, folder, &linked) < 0 || linked)
        return ms_fail(error, MS_ERROR_REFUSED, "file_refused",
                       "only files under %s may be used, and no links", folder);
    g_autofree char *home = ms_home_path(NULL, NULL);
    return depth_below(path, home, NULL) < 0 ||
           ms_fail(error, MS_ERROR_REFUSED, "file_refused",
                   "MonoSurf's data folder is closed to an agent");
}

char *ms_files_resolve(const MsHost *host, const char *path, GError **error)
{
    if (!host->confinement)
        return g_strdup(path);
    const char *folder = host->confinement->folder;
    if (!folder) {
        ms_error_set(error, MS_ERROR_REFUSED, "file_refused", "this server may use no files");
        ms_error_set_hint(error, "The person can start it with `monosurf mcp --files FOLDER`");
        return NULL;
    }
    g_autofree char *resolved = g_canonicalize_filename(path, folder);
    return check_place(resolved, folder, error) ? g_steal_pointer(&resolved) : NULL;
}
