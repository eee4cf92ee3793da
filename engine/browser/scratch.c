#include "browser/scratch.h"

#include "base/error.h"
#include "base/file.h"
#include "os/lock.h"
#include "os/system.h"

#include <errno.h>

/* Distinct enough that the sweep can take no folder of the user's for one of these. */
#define PREFIX "monosurf-run."
#define TEMPLATE PREFIX "XXXXXX"
#define ATTEMPTS 8

struct MsScratch {
    char *path;
    MsLock *lock;
};

MsScratch *ms_scratch_new(GError **error)
{
    const char *parent = ms_system_scratch_folder();
    /* Another command's sweep can take a new folder before it is locked. */
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        g_autofree char *name = g_build_filename(parent, TEMPLATE, NULL);
        if (!g_mkdtemp(name))
            break;
        MsScratch scratch = {.lock = ms_lock_try_folder(name)};
        if (scratch.lock) {
            scratch.path = g_canonicalize_filename(name, NULL);
            return g_memdup2(&scratch, sizeof scratch);
        }
    }
    ms_error_set(error, MS_ERROR_FAILED, "unwritable", "cannot make a folder in %s: %s", parent,
                 g_strerror(errno));
    ms_error_set_hint(error, "Set TMPDIR (on Windows, TEMP) to a folder that you can write to");
    return NULL;
}

void ms_scratch_free(MsScratch *scratch)
{
    /* The browser's helpers die a moment after it, and one may finish creating a file. */
    for (int attempt = 0; attempt < ATTEMPTS && !ms_file_remove(scratch->path, NULL); attempt++)
        continue;
    ms_lock_release(scratch->lock);
    g_free(scratch->path);
    g_free(scratch);
}

const char *ms_scratch_path(const MsScratch *scratch)
{
    return scratch->path;
}

void ms_scratch_sweep(void)
{
    const char *parent = ms_system_scratch_folder();
    g_autoptr(GDir) folder = g_dir_open(parent, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        if (!g_str_has_prefix(name, PREFIX) || strlen(name) != strlen(TEMPLATE))
            continue;
        g_autofree char *path = g_build_filename(parent, name, NULL);
        g_autoptr(MsLock) abandoned = ms_lock_try_folder(path);
        if (abandoned)
            ms_file_remove(path, NULL);
    }
}
