/* launchd reads the user's launch agents at each login. */
#include "os/autostart.h"

#include "base/file.h"
#include "os/macos/formats.h"

#define LABEL "ai.monolex.MonoSurf"

static char *agent_path(void)
{
    return g_build_filename(g_get_home_dir(), "Library/LaunchAgents", LABEL ".plist", NULL);
}

gboolean ms_autostart_is_enabled(void)
{
    g_autofree char *path = agent_path();
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

gboolean ms_autostart_enable(const char *const *argv, GError **error)
{
    const char *home = g_getenv("MONOSURF_HOME");
    g_autofree char *absolute = home && *home ? g_canonicalize_filename(home, NULL) : NULL;
    g_autofree char *text = ms_macos_launch_agent(LABEL, argv, absolute);
    g_autofree char *path = agent_path();
    return ms_file_store(path, text, -1, error);
}

gboolean ms_autostart_disable(GError **error)
{
    g_autofree char *path = agent_path();
    return ms_file_remove(path, error);
}
