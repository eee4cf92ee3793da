#include "os/library-private.h"

#include "base/error.h"

#include <dlfcn.h>

gpointer ms_library_open(const char *file)
{
    return dlopen(file, RTLD_LAZY | RTLD_LOCAL);
}

gpointer ms_library_find(gpointer library, const char *name)
{
    return dlsym(library, name);
}

gboolean ms_library_fail(const char *file, GError **error)
{
    ms_error_set(error, MS_ERROR_FAILED, "missing_library", "%s", dlerror());
    return ms_hint(error, "Install the package that provides %s", file);
}
