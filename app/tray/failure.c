#include "failure.h"

#include "actions.h"
#include "base/error.h"
#include "dialog/dialogs.h"
#include "window/window.h"
#include "wording.h"

static void set_remedy(MsNotice *notice, const char *button, MsTrayAction *action)
{
    notice->button = button;
    notice->action = action;
}

static void find_remedy(const GError *error, gboolean writes, MsNotice *notice)
{
    static const char *const ungranted[] = {"no_grant", "grant_expired", "grant_lapsed",
                                            "origin_not_granted", NULL};
    static const char *const untrusted[] = {"tampered", "unsigned", NULL};
    const char *reason = ms_error_get_reason(error);
    if (notice->domain && notice->profile && g_strv_contains(ungranted, reason))
        set_remedy(notice, "Grant…", writes ? ms_dialog_grant_write : ms_dialog_grant_read);
    else if (notice->domain && g_strv_contains(untrusted, reason))
        set_remedy(notice, "Review…", ms_dialog_review);
    else if (ms_error_get_code(error) == MS_ERROR_LOGIN)
        set_remedy(notice, "Log In", notice->domain ? ms_tray_log_in : ms_dialog_log_in);
    else if (notice->profile && ms_error_is(error, "browser_changed"))
        set_remedy(notice, "Start Anyway…", ms_tray_accept_browser);
    else if (ms_error_is(error, "browser_gone"))
        set_remedy(notice, "Run Checks", ms_window_show_setup);
}

/* The engine's hints for these name commands and options, which the window does not have. */
static const struct {
    const char *reason;
    const char *advice;
} advice_by_reason[] = {
    {"challenge", "Make the profile visible in its settings, or log in to the site and pass the "
                  "challenge yourself"},
    {"http_status", "Check the arguments and your login, or try again later"},
    {"no_browser", "Use a profile with Chrome, Chromium, Edge or Brave; install one if need be"},
    {"profile_exists", "Choose another name"},
    {"profile_in_use", "Try again when that has ended, or stop the profile"},
};

static const char *advice_for(const GError *error)
{
    const char *hint = ms_error_get_hint(error);
    MsErrorCode code = ms_error_get_code(error);
    /* The help of a command line says nothing of a form. */
    if (ms_error_is(error, "usage") && (!hint || g_str_has_suffix(hint, "--help`")))
        return "Correct that, and try again";
    if (code == MS_ERROR_UNPROVEN)
        return "Look at the site before you run it again";
    if (code == MS_ERROR_CHECK)
        return "Look at the site: if it works there, its plugin may need mending";
    if (code == MS_ERROR_TIMEOUT)
        return "Try again. If it keeps happening, check your connection, and stop the profile";
    for (gsize i = 0; i < G_N_ELEMENTS(advice_by_reason); i++)
        if (ms_error_is(error, advice_by_reason[i].reason))
            return advice_by_reason[i].advice;
    return hint ? hint : "Try again. If it keeps failing, run the checks under Set-up";
}

char *ms_failure_explain(const GError *error, gboolean writes, MsNotice *notice)
{
    find_remedy(error, writes, notice);
    g_autofree char *cause = ms_word_sentence(error->message);
    g_autofree char *advice = notice->action ? NULL : ms_word_sentence(advice_for(error));
    return g_strjoin(" ", cause, advice, NULL);
}

void ms_failure_report(const MsTask *task)
{
    const GError *error = ms_job_error(task->job);
    g_autofree char *title = g_strconcat(task->title, " failed", NULL);
    if (!error || ms_error_is(error, "cancelled")) {
        ms_notice_withdraw(title);
        return;
    }
    MsNotice notice = {MS_NOTICE_FAILURE, title, .profile = task->profile, .domain = task->domain};
    g_autofree char *detail = ms_failure_explain(error, FALSE, &notice);
    notice.detail = detail;
    ms_notice_post(&notice, !ms_window_is_in_front());
}
