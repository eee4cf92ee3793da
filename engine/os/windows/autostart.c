#include "os/autostart.h"

#include "base/error.h"
#include "os/path.h"
#include "os/windows/command-line.h"
#include "os/windows/registry.h"

#define CURRENT_VERSION "Software\\Microsoft\\Windows\\CurrentVersion"
#define RUN CURRENT_VERSION "\\Run"
/* Task Manager and Settings turn an entry off here, with an odd first byte. */
#define APPROVED CURRENT_VERSION "\\Explorer\\StartupApproved\\Run"
#define ENTRY "MonoSurf"

gboolean ms_autostart_is_enabled(void)
{
    g_autofree char *command = ms_registry_read_text(HKEY_CURRENT_USER, RUN, ENTRY);
    g_autoptr(GBytes) approval = ms_registry_read_bytes(APPROVED, ENTRY, NULL);
    const guint8 *state = approval ? g_bytes_get_data(approval, NULL) : NULL;
    return command && !(state && (*state & 1));
}

/* An entry cannot set a variable: it gets those of the account. */
static gboolean check_home(GError **error)
{
    const char *home = g_getenv("MONOSURF_HOME");
    g_autofree char *at_login =
        ms_registry_read_text(HKEY_CURRENT_USER, "Environment", "MONOSURF_HOME");
    if (!home || !*home || (at_login && ms_path_is_same(home, at_login)))
        return TRUE;
    ms_error_set(error, MS_ERROR_FAILED, "failed",
                 "at login the tray would get another data folder, since MONOSURF_HOME is not set "
                 "for your account");
    return ms_hint(error, "Run `setx MONOSURF_HOME \"%s\"`, and try again", home);
}

gboolean ms_autostart_enable(const char *const *argv, GError **error)
{
    g_autofree char *command = ms_command_line_join(argv);
    return check_home(error) && ms_registry_write_text(RUN, ENTRY, command, error) &&
           ms_registry_remove(APPROVED, ENTRY, error);
}

gboolean ms_autostart_disable(GError **error)
{
    return ms_registry_remove(RUN, ENTRY, error);
}
