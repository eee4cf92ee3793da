#include "os/path.h"

#include <sys/stat.h>

gboolean ms_path_is_same(const char *path, const char *other)
{
    struct stat first;
    struct stat second;
    return stat(path, &first) == 0 && stat(other, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

gboolean ms_path_is_link(const char *path)
{
    return g_file_test(path, G_FILE_TEST_IS_SYMLINK);
}
