#include "actions.h"

#include "base/error.h"
#include "dialog/dialog.h"
#include "dialog/dialogs.h"
#include "failure.h"
#include "model/state.h"
#include "window/window.h"

static void perform(MsTask task, GStrv words, const char *format, ...) G_GNUC_PRINTF(3, 4);

static void perform(MsTask task, GStrv words, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_autofree char *title = g_strdup_vprintf(format, values);
    va_end(values);
    task.title = title;
    task.ended = task.ended ? task.ended : ms_failure_report;
    ms_task_start(&task, words, NULL);
}

static GStrv site_words(const char *command, const char *profile, const char *domain)
{
    return ms_job_words(command, "profile", profile, "domain", domain, NULL);
}

void ms_tray_start(const char *profile, G_GNUC_UNUSED const char *domain)
{
    perform((MsTask){.profile = profile}, site_words("start", profile, NULL), "Starting “%s”",
            profile);
}

void ms_tray_start_visible(const char *profile, G_GNUC_UNUSED const char *domain)
{
    perform((MsTask){.profile = profile},
            ms_job_words("start", "profile", profile, "headed", "true", NULL), "Starting “%s”",
            profile);
}

static void accept_browser(const char *profile, G_GNUC_UNUSED const char *domain)
{
    perform((MsTask){.profile = profile},
            ms_job_words("start", "profile", profile, "allow-binary-change", "true", NULL),
            "Starting “%s”", profile);
}

void ms_tray_accept_browser(const char *profile, G_GNUC_UNUSED const char *domain)
{
    g_autofree char *question = g_strdup_printf("Start “%s” Anyway?", profile);
    ms_dialog_confirm(
        question,
        "Its browser or keyring has changed, so you may have to log in to its sites again.",
        "_Start", accept_browser, profile, NULL);
}

void ms_tray_stop(const char *profile, G_GNUC_UNUSED const char *domain)
{
    perform((MsTask){0}, site_words("stop", profile, NULL), "Stopping “%s”", profile);
}

void ms_tray_make_default(const char *profile, G_GNUC_UNUSED const char *domain)
{
    perform((MsTask){0}, site_words("profile use", profile, NULL), "Making “%s” the default",
            profile);
}

static void remove_profile(const char *profile, G_GNUC_UNUSED const char *domain)
{
    perform((MsTask){0}, ms_job_words("profile rm", "profile", profile, "yes", "true", NULL),
            "Removing “%s”", profile);
}

void ms_tray_remove_profile(const char *profile, G_GNUC_UNUSED const char *domain)
{
    g_autofree char *question = g_strdup_printf("Remove “%s”?", profile);
    ms_dialog_confirm(question, "Its logins, grants and browser data are deleted for good.",
                      "_Remove", remove_profile, profile, NULL);
}

void ms_tray_revoke(const char *profile, const char *domain)
{
    perform((MsTask){0}, site_words("revoke", profile, domain), "Revoking access to %s in “%s”",
            domain, profile);
}

void ms_tray_revoke_write(const char *profile, const char *domain)
{
    perform((MsTask){0},
            ms_job_words("revoke", "profile", profile, "domain", domain, "write", "true", NULL),
            "Revoking write access to %s in “%s”", domain, profile);
}

static void log_out(const char *profile, const char *domain)
{
    perform((MsTask){0}, site_words("logout", profile, domain), "Logging out of %s in “%s”", domain,
            profile);
}

void ms_tray_log_out(const char *profile, const char *domain)
{
    g_autofree char *question = g_strdup_printf("Log out of %s?", domain);
    g_autofree char *detail = g_strdup_printf(
        "The site’s cookies, saved login and grants are removed from “%s”.", profile);
    ms_dialog_confirm(question, detail, "_Log Out", log_out, profile, domain);
}

static void on_logged_in(const MsTask *task)
{
    if (ms_error_is(ms_job_error(task->job), "ambiguous_profile")) {
        ms_dialog_log_in(NULL, task->domain);
        return;
    }
    ms_failure_report(task);
    if (ms_job_error(task->job))
        return;
    const MsJson *saved = ms_job_result(task->job);
    const char *domain = ms_json_get_string(saved, "domain");
    const char *profile = ms_json_get_string(saved, "profile");
    g_autofree char *title = g_strdup_printf("Saved the cookies of %s in “%s”", domain, profile);
    MsNotice notice = {MS_NOTICE_DONE, title, "Commands may now read the site with them.", profile,
                       domain};
    if (ms_state_site(domain)) {
        notice.button = "Run a Command";
        notice.action = ms_window_show_run;
    }
    ms_notice_post(&notice, !ms_window_is_in_front());
}

void ms_tray_log_in(const char *profile, const char *domain)
{
    /* With no plugin, `domain` may be an address, whose scheme and port the command needs. */
    perform((MsTask){.profile = profile, .domain = domain, .ended = on_logged_in},
            site_words("login", profile, domain), "Logging in to %s", domain);
}

static void replace_login(const char *profile, const char *domain)
{
    perform((MsTask){.profile = profile, .domain = domain},
            ms_job_words("cookies restore", "profile", profile, "domain", domain, "replace", "true",
                         NULL),
            "Replacing the login for %s", domain);
}

static void offer_replacement(const MsJson *saved)
{
    const char *domain = ms_json_get_string(saved, "domain");
    const char *profile = ms_json_get_string(saved, "profile");
    g_autofree char *title = g_strdup_printf("“%s” was already logged in to %s", profile, domain);
    ms_notice_post(
        &(MsNotice){MS_NOTICE_OFFER, title,
                    "That login stays in use, unless you replace it with the synced one.", profile,
                    domain, "Replace", replace_login},
        TRUE);
}

static void on_synced(const MsTask *task)
{
    const GError *error = ms_job_error(task->job);
    if (ms_error_is(error, "ambiguous_profile"))
        ms_dialog_sync(NULL, task->domain);
    else if (ms_error_is(error, "timeout"))
        ms_notice_post(&(MsNotice){MS_NOTICE_DONE, "No Sync came in time",
                                   "Start it again, then press Sync in your browser’s extension.",
                                   task->profile, task->domain, "Sync Again", ms_tray_sync},
                       TRUE);
    else if (!ms_error_is(error, "disarmed"))
        ms_failure_report(task);
    if (ms_json_get_boolean(ms_job_result(task->job), "live_login"))
        offer_replacement(ms_job_result(task->job));
}

static gboolean bridge_is_installed(G_GNUC_UNUSED const char *profile,
                                    G_GNUC_UNUSED const char *domain)
{
    return ms_json_get_boolean(ms_state_get(MS_TOPIC_BRIDGE), "installed");
}

void ms_tray_sync(const char *profile, const char *domain)
{
    if (!bridge_is_installed(NULL, NULL))
        ms_notice_post(&(MsNotice){MS_NOTICE_OFFER, "Sync needs the browser extension",
                                   "It takes a minute to set up, once.", .button = "Set Up",
                                   ms_window_show_setup, bridge_is_installed},
                       !ms_window_is_in_front());
    perform((MsTask){.profile = profile, .domain = domain, .unlisted = TRUE, .ended = on_synced},
            site_words("bridge", profile, domain), "Sync");
}

void ms_tray_stop_sync(G_GNUC_UNUSED const char *profile, G_GNUC_UNUSED const char *domain)
{
    perform((MsTask){0}, ms_job_words("bridge stop", NULL), "Stopping Sync");
}

static void on_installed(const MsTask *task)
{
    ms_failure_report(task);
    ms_state_reload(MS_TOPIC_BRIDGE);
}

void ms_tray_install_bridge(G_GNUC_UNUSED const char *profile, G_GNUC_UNUSED const char *domain)
{
    perform((MsTask){.ended = on_installed}, ms_job_words("bridge install", NULL),
            "Connecting your browsers");
}

static void quit(G_GNUC_UNUSED const char *profile, G_GNUC_UNUSED const char *domain)
{
    gtk_main_quit();
}

void ms_tray_quit(G_GNUC_UNUSED const char *profile, G_GNUC_UNUSED const char *domain)
{
    const MsTask *write = ms_task_writing();
    if (!write) {
        quit(NULL, NULL);
        return;
    }
    g_autofree char *detail = g_strdup_printf("If you quit now, you will not be told whether it "
                                              "happened. Look at %s before you run it again.",
                                              write->domain);
    ms_dialog_confirm("Quit Before the Write Has Ended?", detail, "_Quit", quit, NULL, NULL);
}
