#include "os/stamp.h"

#include <glib.h>
#include <sys/stat.h>

#ifdef __APPLE__
#define st_ctim st_ctimespec
#endif

/* Unlike the modification time, the change time cannot be set back. */
char *ms_file_stamp(const char *path)
{
    struct stat facts;
    if (stat(path, &facts) != 0)
        return g_strdup("");
    return g_strdup_printf("%lld.%ld %lld %llu", (long long)facts.st_ctim.tv_sec,
                           facts.st_ctim.tv_nsec, (long long)facts.st_size,
                           (unsigned long long)facts.st_ino);
}
