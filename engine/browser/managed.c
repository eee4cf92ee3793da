#include "browser/managed.h"

#include "base/error.h"
#include "browser/data-folder.h"
#include "browser/guard.h"
#include "browser/launch.h"
#include "browser/pin.h"
#include "cdp/endpoint.h"

#define CLOSE_SECONDS 15
/* A browser that has closed its connection is as good as gone. */
#define LOST_SECONDS 3
/* Nothing announces that a port has opened. */
#define PORT_LOOK_SECONDS 0.02

struct MsManaged {
    MsProfile *profile;
    MsBrowser *browser;
    char *folder;
    char *log_path;
    MsLaunch launch;
    MsProcess *child;  /* what we launched, which may be a wrapper script; or NULL */
    MsProcess *proven; /* the browser itself, once it is known */
    gboolean confirmed;
};

double ms_managed_launch_seconds(const MsManagedOptions *options)
{
    return options->launch_timeout > 0 ? options->launch_timeout
                                       : MAX(options->timeout, MS_LAUNCH_SECONDS);
}

static gboolean wait_or_kill(MsProcess *process, double seconds)
{
    gboolean ended = ms_process_wait(process, ms_deadline_in(seconds));
    ms_process_kill(process);
    return ended;
}

static void record_clean_end(const MsProfile *profile)
{
    g_autoptr(MsStore) store = ms_store_open(NULL);
    if (store)
        ms_profile_record_clean_end(store, profile, NULL);
}

gboolean ms_managed_end_stray(const MsProfile *profile, MsCancel *cancel, gboolean *found,
                              GError **error)
{
    g_autofree char *folder = ms_data_folder_path(profile);
    g_autoptr(MsProcess) stray = ms_data_folder_find_browser(profile, MS_LAUNCH_SECONDS);
    MsPortOwner owner = {0};
    if (!stray && profile->port && !ms_guard_port(profile->port, folder, &owner, cancel, error))
        return FALSE;
    stray = stray ? stray : owner.process;
    *found = stray != NULL;
    if (!stray)
        return TRUE;

    /* One whose pipe has closed is already on its way out, and a signal would cut that short. */
    if (profile->port || !ms_process_wait(stray, ms_deadline_in(LOST_SECONDS)))
        ms_process_interrupt(stray);
    if (wait_or_kill(stray, CLOSE_SECONDS) && profile->port)
        record_clean_end(profile);
    ms_data_folder_record(profile, 0);
    return TRUE;
}

static MsStream *dial(MsManaged *managed, const MsPortOwner *owner, const MsHost *host,
                      MsDeadline deadline, GError **error)
{
    managed->proven = owner->process;
    g_autofree char *address = g_uri_join(G_URI_FLAGS_NONE, "http", NULL, owner->address,
                                          managed->profile->port, "", NULL, NULL);
    return ms_endpoint_connect(address, host, deadline, error);
}

static MsStream *await_port(MsManaged *managed, const MsHost *host, MsDeadline deadline,
                            GError **error)
{
    MsPortOwner owner = {0};
    while (ms_guard_port(managed->profile->port, managed->folder, &owner, host->cancel, error)) {
        if (owner.process)
            return dial(managed, &owner, host, deadline, error);
        /* A wrapper may start the browser and leave. */
        if (ms_process_wait(managed->child, 0) && ms_process_status(managed->child) != 0)
            ms_error_set(error, MS_ERROR_BROWSER, "browser_gone", "the browser ended");
        else if (ms_deadline_passed(deadline))
            ms_error_set(error, MS_ERROR_TIMEOUT, "timeout", "timed out");
        else if (!ms_wait(NULL, 0, host->cancel, ms_deadline_in(PORT_LOOK_SECONDS), NULL) &&
                 ms_cancel_check(host->cancel, error))
            continue;
        ms_managed_explain_failure(managed, error);
        break;
    }
    return NULL;
}

static gboolean launch(MsManaged *managed, const MsManagedOptions *options, const MsHost *host,
                       MsStream **stream, GError **error)
{
    MsProfile *profile = managed->profile;
    int port = options->url ? 0 : profile->port;
    MsDeadline deadline = ms_deadline_in(ms_managed_launch_seconds(options));
    MsPortOwner owner = {0};
    if (port && !ms_guard_port(port, managed->folder, &owner, host->cancel, error))
        return FALSE;
    if (owner.process)
        return (*stream = dial(managed, &owner, host, deadline, error)) != NULL;

    gboolean found = FALSE;
    if (!ms_managed_end_stray(profile, host->cancel, &found, error) ||
        !ms_data_folder_prepare(profile, error))
        return FALSE;
    managed->launch = (MsLaunch){
        .browser = managed->browser,
        .data_folder = managed->folder,
        .log_path = managed->log_path,
        .headed = profile->headed || options->headed || options->url,
        .cookie_store = profile->cookie_store,
        .pipe = port || options->url ? NULL : stream,
        .port = port,
        .url = options->url,
    };
    managed->child = ms_browser_launch(&managed->launch, error);
    if (!managed->child)
        return FALSE;
    ms_data_folder_record(profile, ms_process_id(managed->child));
    return !port || (*stream = await_port(managed, host, deadline, error)) != NULL;
}

MsManaged *ms_managed_start(MsProfile *profile, const MsManagedOptions *options, const MsHost *host,
                            MsStream **stream, GError **error)
{
    MsManaged *managed = g_new0(MsManaged, 1);
    managed->profile = profile;
    managed->folder = ms_data_folder_path(profile);
    managed->log_path = ms_profile_path(profile, "browser.log");
    managed->browser = ms_pin_choose_browser(profile, options->browser,
                                             profile->headed || options->headed || options->url,
                                             options->allow_change, error);
    if (managed->browser && ms_pin_apply(profile, managed->browser, options->allow_change, error) &&
        launch(managed, options, host, stream, error))
        return managed;
    ms_managed_end(managed, MS_END_LOST);
    return NULL;
}

gboolean ms_managed_confirm(MsManaged *managed, int pid, GError **error)
{
    if (!managed->proven)
        managed->proven = ms_guard_process(pid, managed->folder);
    ms_data_folder_record(managed->profile, ms_process_id(ms_managed_process(managed)));

    /* A browser that we took over has lost nothing. */
    g_autoptr(MsStore) store = ms_store_open(error);
    managed->confirmed =
        store && (managed->child || ms_profile_record_clean_end(store, managed->profile, error)) &&
        ms_profile_record_launch(store, managed->profile, error);
    return managed->confirmed;
}

void ms_managed_explain_failure(MsManaged *managed, GError **error)
{
    if (managed->child)
        ms_browser_explain_failure(&managed->launch, managed->child, error);
}

MsProcess *ms_managed_process(const MsManaged *managed)
{
    return managed->proven ? managed->proven : managed->child;
}

gboolean ms_managed_is_headed(const MsManaged *managed)
{
    return managed->child ? managed->launch.headed : managed->profile->headed;
}

gboolean ms_managed_drops_session_cookies(const MsManaged *managed)
{
    return g_str_equal(managed->browser->kind, MS_HEADLESS_SHELL);
}

static gboolean end_confirmed(MsManaged *managed, MsEnding ending)
{
    MsProcess *browser = ms_managed_process(managed);
    if (ending == MS_END_INTERRUPT)
        ms_process_interrupt(browser);
    gboolean ended = wait_or_kill(browser, ending == MS_END_LOST ? LOST_SECONDS : CLOSE_SECONDS);
    gboolean clean = managed->child
                         ? ms_process_wait(managed->child, ms_deadline_in(LOST_SECONDS)) &&
                               ms_process_status(managed->child) == 0
                         : ending != MS_END_LOST;
    if (ended && clean)
        record_clean_end(managed->profile);
    return ended && clean;
}

gboolean ms_managed_end(MsManaged *managed, MsEnding ending)
{
    gboolean clean = managed->confirmed && end_confirmed(managed, ending);
    if (managed->child)
        ms_process_kill(managed->child);
    if (managed->child || managed->confirmed)
        ms_data_folder_record(managed->profile, 0);

    g_clear_pointer(&managed->child, ms_process_free);
    g_clear_pointer(&managed->proven, ms_process_free);
    g_clear_pointer(&managed->browser, ms_browser_free);
    g_free(managed->folder);
    g_free(managed->log_path);
    g_free(managed);
    return clean;
}
