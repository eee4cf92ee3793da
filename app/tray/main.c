#include "base/error.h"
#include "icon/icon.h"
#include "instance.h"
#include "model/job.h"
#include "model/source.h"
#include "model/watch.h"
#include "news.h"
#include "os/system.h"
#include "os/terminal.h"
#include "panel.h"
#include "window/window.h"

#define APPLICATION_ID "ai.monolex.MonoSurf"

static gboolean at_login;
static gboolean wants_version;

static gboolean parse_options(int argc, char **argv, GError **error)
{
    static const GOptionEntry entries[] = {
        {"at-login", 0, 0, G_OPTION_ARG_NONE, &at_login,
         "Give the panel time to start before opening a window"},
        {"version", 0, 0, G_OPTION_ARG_NONE, &wants_version, "Print the version"},
        {0},
    };
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_set_summary(context, "MonoSurf's profiles, logins and sites, from the panel.");
    g_option_context_add_main_entries(context, entries, NULL);
    if (g_option_context_parse(context, &argc, &argv, NULL) && argc <= 1)
        return TRUE;
    ms_error_set(error, MS_ERROR_USAGE, "usage", "monosurf-tray takes no such argument");
    return ms_hint(error, "See `monosurf-tray --help`");
}

static gboolean fail_no_display(GError **error)
{
    ms_error_set(error, MS_ERROR_FAILED, "no_display", "there is no display to show the tray on");
    return ms_hint(error,
                   "Start it from a desktop, or use the `monosurf` command, which needs none");
}

static gboolean on_signal(G_GNUC_UNUSED gpointer data)
{
    gtk_main_quit();
    return G_SOURCE_REMOVE;
}

static gboolean serve(GError **error)
{
    if (!gtk_init_check(NULL, NULL))
        return fail_no_display(error);
    /* It only carries notifications. The data folder decides what is one instance, not the bus. */
    g_autoptr(GApplication) application =
        g_application_new(APPLICATION_ID, G_APPLICATION_NON_UNIQUE);
    ms_notices_start(application, ms_window_show);
    ms_news_start();
    if (!g_application_register(application, NULL, error) || !ms_panel_start(at_login, error) ||
        !ms_watch_start(error))
        return FALSE;

    /* Never freed, since a signal can come at any moment. */
    MsCancel *signalled = ms_cancel_new();
    ms_terminal_catch_signals(signalled);
    ms_source_add(ms_cancel_source(signalled), on_signal, NULL);
    gtk_main();

    ms_notices_end();
    GDBusConnection *bus = g_application_get_dbus_connection(application);
    if (bus)
        g_dbus_connection_flush_sync(bus, NULL, NULL);
    return TRUE;
}

static gboolean run(GError **error)
{
    gboolean first = FALSE;
    if (!ms_system_has_display())
        return fail_no_display(error);
    if (!ms_instance_claim(!at_login, &first, error))
        return FALSE;
    gboolean served = !first || serve(error);
    ms_instance_release();
    ms_jobs_end();
    return served;
}

int main(int argc, char **argv)
{
    g_set_prgname("monosurf-tray");
    g_set_application_name("MonoSurf");
    /* The person chooses profiles here, and a shell's choice would silently narrow the listings. */
    g_unsetenv("MONOSURF_PROFILE");
    ms_icon_prepare();

    g_autoptr(GError) error = NULL;
    if (parse_options(argc, argv, &error) && wants_version)
        g_print("monosurf-tray %s\n", MS_VERSION);
    else if (!error)
        run(&error);
    if (!error)
        return 0;
    g_printerr("error: %s\n", error->message);
    if (ms_error_get_hint(error))
        g_printerr("hint: %s\n", ms_error_get_hint(error));
    return ms_error_get_code(error);
}
