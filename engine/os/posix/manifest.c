/* Here the file is the whole registration. */
#include "os/manifest.h"

gboolean ms_manifest_register(G_GNUC_UNUSED const char *path, G_GNUC_UNUSED GError **error)
{
    return TRUE;
}

gboolean ms_manifest_unregister(G_GNUC_UNUSED const char *path, G_GNUC_UNUSED GError **error)
{
    return TRUE;
}

gboolean ms_manifest_is_registered(const char *path)
{
    return g_file_test(path, G_FILE_TEST_EXISTS);
}
