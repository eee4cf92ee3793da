#include "os/posix/native-messaging-private.h"

#include "base/error.h"

#include <errno.h>
#include <unistd.h>

void ms_everyday_browser_free(gpointer data)
{
    MsEverydayBrowser *browser = data;
    g_free(browser->data_folder);
    g_free(browser);
}

gboolean ms_program_link(const char *program, const char *link, GError **error)
{
    unlink(link);
    return symlink(program, link) == 0 || ms_fail(error, MS_ERROR_FAILED, "unwritable",
                                                  "cannot create %s: %s", link, g_strerror(errno));
}
