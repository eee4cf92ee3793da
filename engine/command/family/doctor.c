#include "command/doctor.h"
#include "base/error.h"
#include "browser/data-folder.h"
#include "browser/guard.h"
#include "browser/launch.h"
#include "browser/pin.h"
#include "browser/scratch.h"
#include "command/doctor-logins.h"
#include "command/session-params.h"
#include "keeper/control.h"
#include "os/system.h"
#include "page/script.h"
#include "site/site.h"
#include "store/home.h"

#define TRIAL_SECONDS 20

static void check_folders(MsCall *call)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *home = ms_home_path(NULL, NULL);
    g_autofree char *probe = ms_home_path(".doctor", NULL);
    if (ms_home_ensure(&error) && ms_file_store(probe, "", 0, &error))
        ms_file_remove(probe, &error);
    ms_doctor_report(call, "data folder", error, "%s", home);

    g_clear_error(&error);
    MsScratch *scratch = ms_scratch_new(&error);
    g_clear_pointer(&scratch, ms_scratch_free);
    ms_doctor_report(call, "temporary folder", error, "%s", ms_system_scratch_folder());
}

static void check_browser(MsCall *call)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(MsBrowser) browser =
        ms_browser_choose(ms_call_string(call, "browser"), MS_BROWSER_FOR_THROWAWAY, &error);
    MsSessionOptions options = {
        .ephemeral = TRUE, .browser = browser ? browser->path : NULL, .timeout = TRIAL_SECONDS};
    g_autoptr(MsSession) session = browser ? ms_session_open(&options, call->host, &error) : NULL;
    if (session)
        ms_json_free(ms_page_evaluate(ms_session_page(session), "1", NULL,
                                      ms_session_deadline(session), &error));
    ms_doctor_report(call, "browser", error, "%s starts and runs a script", options.browser);
}

static gboolean could_start(MsProfile *profile, MsCancel *cancel, GError **error)
{
    g_autoptr(MsBrowser) browser =
        ms_pin_choose_browser(profile, NULL, profile->headed, FALSE, error);
    g_autoptr(MsProcess) ours = ms_data_folder_find_browser(profile, 0);
    g_autofree char *folder = ms_data_folder_path(profile);
    MsPortOwner owner = {0};
    if (!browser || (profile->headed && !ms_browser_check_display(error)) ||
        !ms_pin_apply(profile, browser, FALSE, error) ||
        (profile->port && !ms_guard_port(profile->port, folder, &owner, cancel, error)))
        return FALSE;
    g_autoptr(MsProcess) listener = owner.process;
    return ours || listener || ms_data_folder_check_unused(profile, error);
}

static void check_profiles(MsCall *call)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(MsStore) store = ms_store_open(&error);
    g_autoptr(GPtrArray) profiles =
        store && ms_store_check(store, &error) ? ms_profile_list(store, &error) : NULL;
    ms_doctor_report(call, "store", error, "intact");

    for (guint i = 0; profiles && i < profiles->len; i++) {
        MsProfile *profile = profiles->pdata[i];
        g_autofree char *title = g_strconcat("profile ", profile->name, NULL);
        g_autoptr(MsJson) status = ms_keeper_status(profile, call->host->cancel);
        g_autoptr(GError) obstacle = NULL;
        if (!status)
            could_start(profile, call->host->cancel, &obstacle);
        ms_doctor_report(call, title, obstacle, status ? "running" : "stopped, and ready to start");
    }
}

static void check_plugins(MsCall *call)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) sites = ms_site_load_all(&error);
    guint sound = 0;
    for (guint i = 0; sites && i < sites->len; i++) {
        const MsSite *site = sites->pdata[i];
        g_autofree char *title = g_strconcat("plugin ", site->domain, NULL);
        g_autoptr(GError) refusal = NULL;
        if (ms_site_check(site, &refusal))
            sound++;
        else
            ms_doctor_report(call, title, refusal, "refused");
    }
    ms_doctor_report(call, "plugins", error, "%u signed and well-formed", sound);
}

static gboolean examine(MsCall *call, GError **error)
{
    ms_call_return(call, ms_json_new_array());
    check_folders(call);
    check_browser(call);
    check_profiles(call);
    check_plugins(call);
    ms_doctor_check_logins(call);

    guint failures = 0;
    ms_json_foreach(check, call->result)
        failures += !ms_json_get_boolean(check, "ok");
    if (failures == 0)
        return TRUE;
    ms_error_set(error, MS_ERROR_CHECK, "unhealthy", "%u of %u checks failed", failures,
                 ms_json_length(call->result));
    return ms_hint(error, "Apply the fixes shown, and run `monosurf doctor` again");
}

static const MsCommand commands[] = {
    {
        .path = "doctor",
        .summary = "Check the set-up, and say how to fix what is wrong",
        .params = {MS_PARAMS(MS_BROWSER_PARAM)},
        .examples = MS_EXAMPLES("doctor"),
        .run = examine,
    },
    {0},
};

const MsFamily ms_doctor_family = {"Help", 89, commands};
