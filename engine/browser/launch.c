#include "browser/launch.h"

#include "base/error.h"
#include "base/file.h"
#include "os/system.h"

#define LOG_LINES_SHOWN 4
#define LOG_LINE_LENGTH 400
#define EXIT_GRACE_SECONDS 0.5
/* Chromium puts a socket in $TMPDIR, and aborts if that makes its path too long. */
#define LONGEST_TMPDIR 56

static const char *const quiet_flags[] = {
    MS_LAUNCH_MARK,
    "--no-first-run",
    "--no-default-browser-check",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-breakpad",
    "--disable-search-engine-choice-screen",
    "--hide-crash-restore-bubble",
    /* On Windows a browser may otherwise start itself again, and lose the pipe. */
    "--do-not-de-elevate",
    "--edge-skip-compat-layer-relaunch",
    NULL,
};

/* A command's tab is in the background, and must keep running there. */
static const char *const driven_flags[] = {
    "--no-startup-window",
    "--disable-background-timer-throttling",
    "--disable-backgrounding-occluded-windows",
    "--disable-renderer-backgrounding",
    "--disable-hang-monitor",
    NULL,
};

/* Each saves a process or a page that nobody would see. The sandbox and site isolation stay. */
static const char *const headless_flags[] = {
    "--headless",
    "--window-size=1280,720",
    "--screen-info={1280x720}",
    "--hide-scrollbars",
    "--mute-audio",
    "--disable-gpu",
    "--disable-extensions",
    "--disable-component-extensions-with-background-pages",
    "--disable-default-apps",
    /* A screenshot then waits for one frame, not two. */
    "--enable-features=CDPScreenshotNewSurface",
    NULL,
};

/* With LogJsConsoleMessages, the headless shell copies every page's console into its log. */
#define UNASKED_FEATURES                                                                           \
    "LogJsConsoleMessages,Translate,OptimizationHints,MediaRouter,AutofillServerCommunication"
#define SLOW_FEATURES                                                                              \
    "RenderDocument,BackForwardCache,ProactivelySwapBrowsingInstance,"                             \
    "SpareRendererForSitePerProcess,WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,"          \
    "WebUIReloadButton,PreloadTopChromeWebUI,DeferRendererTasksAfterInput"

static void add_all(GPtrArray *argv, const char *const *flags)
{
    for (; *flags; flags++)
        g_ptr_array_add(argv, g_strdup(*flags));
}

static gboolean add_user_flags(GPtrArray *argv, GString *features, GError **error)
{
    const char *text = g_getenv("MONOSURF_BROWSER_ARGS");
    g_auto(GStrv) flags = NULL;
    g_autoptr(GError) cause = NULL;
    if (!text || !g_shell_parse_argv(text, NULL, &flags, &cause))
        return !cause || cause->code == G_SHELL_ERROR_EMPTY_STRING ||
               ms_fail(error, MS_ERROR_USAGE, "usage",
                       "MONOSURF_BROWSER_ARGS has a quote that is never closed");

    for (char **flag = flags; *flag; flag++) {
        const char *name = *flag + strspn(*flag, "-");
        if (g_str_has_prefix(name, "user-data-dir") || g_str_has_prefix(name, "remote-debugging") ||
            g_str_has_prefix(name, "password-store")) {
            ms_error_set(error, MS_ERROR_USAGE, "usage",
                         "MONOSURF_BROWSER_ARGS cannot hold %s, which MonoSurf decides", *flag);
            return ms_hint(error, "To drive a browser of your own, pass --cdp-url");
        }
        /* Chromium reads only the last of these. */
        if (g_str_has_prefix(name, "disable-features="))
            g_string_append_printf(features, ",%s", strchr(name, '=') + 1);
        else
            g_ptr_array_add(argv, g_strdup(*flag));
    }
    return TRUE;
}

static GPtrArray *command_line(const MsLaunch *launch, GError **error)
{
    g_autoptr(GPtrArray) argv = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(argv, g_strdup(launch->browser->path));
    /* The ownership check looks for these two side by side. */
    g_ptr_array_add(argv, g_strconcat("--user-data-dir=", launch->data_folder, NULL));
    if (launch->port)
        g_ptr_array_add(argv, g_strdup_printf("--remote-debugging-port=%d", launch->port));
    else if (launch->pipe)
        g_ptr_array_add(argv, g_strdup("--remote-debugging-pipe"));

    add_all(argv, quiet_flags);
    if (!launch->url)
        add_all(argv, driven_flags);
    if (!launch->headed)
        add_all(argv, headless_flags);
    if (launch->blocks_popups)
        g_ptr_array_add(argv, g_strdup("--block-new-web-contents"));
    g_ptr_array_add(argv, g_strconcat("--password-store=", launch->cookie_store, NULL));
    g_ptr_array_add(argv,
                    g_strdup(launch->throwaway ? "--use-mock-keychain" : "--restore-last-session"));
    /* Chromium refuses to start as root with its sandbox. */
    if (ms_system_is_root())
        g_ptr_array_add(argv, g_strdup("--no-sandbox"));

    g_autoptr(GString) features = g_string_new("--disable-features=" UNASKED_FEATURES);
    if (!launch->url)
        g_string_append(features, "," SLOW_FEATURES);
    if (!add_user_flags(argv, features, error))
        return NULL;
    add_all(argv, (const char *[]){features->str, launch->url, NULL});
    g_ptr_array_add(argv, NULL);
    return g_steal_pointer(&argv);
}

gboolean ms_browser_check_display(GError **error)
{
    if (ms_system_has_display())
        return TRUE;
    ms_error_set(error, MS_ERROR_BROWSER, "no_display", "there is no display for a window");
    return ms_hint(error, "Run this on a desktop, or use a headless browser");
}

MsProcess *ms_browser_launch(const MsLaunch *launch, GError **error)
{
    if (launch->headed && !ms_browser_check_display(error))
        return NULL;
    g_autoptr(GPtrArray) argv = command_line(launch, error);
    if (!argv)
        return NULL;

    /* A throwaway browser is killed, so its temporary files must go with its folder. */
    g_auto(GStrv) environment = g_get_environ();
    if (launch->throwaway && strlen(launch->data_folder) <= LONGEST_TMPDIR)
        environment = g_environ_setenv(environment, "TMPDIR", launch->data_folder, TRUE);
    else if (strlen(g_get_tmp_dir()) > LONGEST_TMPDIR)
        environment = g_environ_unsetenv(environment, "TMPDIR");

    MsSpawn spawn = {
        .argv = (const char *const *)argv->pdata,
        .environment = (const char *const *)environment,
        .log_path = launch->log_path,
        .stream = launch->pipe,
    };
    MsProcess *process = ms_process_spawn(&spawn, error);
    if (!process)
        ms_error_recast(error, MS_ERROR_BROWSER, "no_browser");
    return process;
}

static char *last_words(const char *log)
{
    g_auto(GStrv) lines = g_strsplit(log, "\n", -1);
    GString *words = g_string_new(NULL);
    guint shown = 0;
    for (guint i = g_strv_length(lines); i-- > 0 && shown < LOG_LINES_SHOWN;) {
        /* A stack dump follows the line that matters, and D-Bus complains on every server. */
        const char *line = g_strstrip(lines[i]);
        if (!*line || *line == '#' || strstr(line, ": 0000") || strstr(line, "dbus/"))
            continue;
        g_autofree char *shortened = g_strdup_printf("\n  %.*s", LOG_LINE_LENGTH, line);
        g_string_prepend(words, shortened);
        shown++;
    }
    return g_string_free(words, FALSE);
}

void ms_browser_explain_failure(const MsLaunch *launch, MsProcess *process, GError **error)
{
    if (!error || ms_error_is(*error, "cancelled") || ms_error_is(*error, "too_large"))
        return;
    gboolean silent = ms_error_is(*error, "timeout");
    g_clear_error(error);

    g_autofree char *ending = NULL;
    g_autofree char *crash = NULL;
    if (!ms_process_wait(process, silent ? 0 : ms_deadline_in(EXIT_GRACE_SECONDS)))
        ending = g_strdup(silent ? "did not answer in time" : "closed its connection");
    else if ((crash = ms_process_name_crash(ms_process_status(process))))
        ending = g_strdup_printf("crashed at start (%s)", crash);
    else
        ending = g_strdup_printf("ended at start with status %d", ms_process_status(process));

    g_autoptr(GString) log = ms_file_read(launch->log_path, 16 * MS_MIB, NULL);
    g_autofree char *words = last_words(log ? log->str : "");
    ms_error_set(error, MS_ERROR_BROWSER, "launch_failed", "the browser %s %s%s%s",
                 launch->browser->path, ending, *words ? ":" : "", words);

    if (log && (strstr(log->str, "usable sandbox") || strstr(log->str, "SUID sandbox") ||
                strstr(words, "sandbox")))
        ms_error_set_hint(error, "This build cannot set up its sandbox here, and MonoSurf will not "
                                 "run it without. Install the system's Chrome or Chromium, and "
                                 "choose it with --browser");
    else if (log && strstr(log->str, "Missing X server"))
        ms_error_set_hint(error, "It cannot reach the display that $DISPLAY names. Run this on a "
                                 "desktop, or use a headless browser");
    else if (launch->browser->confinement)
        ms_error_set_hint(error,
                          "A %s browser cannot reach every folder, and this one needs %s. Choose "
                          "an unconfined one from `monosurf browsers`",
                          launch->browser->confinement, launch->data_folder);
    else if (silent && !g_str_equal(launch->cookie_store, "basic"))
        ms_error_set_hint(error, "It may be waiting for the keyring: unlock that, and try again");
    else
        ms_error_set_hint(error, "Try another one from `monosurf browsers` with --browser");
}
