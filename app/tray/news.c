#include "news.h"

#include "actions.h"
#include "dialog/dialogs.h"
#include "failure.h"
#include "model/state.h"
#include "window/window.h"
#include "wording.h"

#define UNREADABLE "MonoSurf cannot read its data"

/* The logins as last seen, by "profile/domain"; NULL until they have been listed. */
static GHashTable *known_logins;

static gboolean write_is_settled(const char *profile, const char *domain)
{
    return !ms_state_profile(profile) || ms_state_allows(profile, domain, "write");
}

static gboolean read_is_settled(const char *profile, const char *domain)
{
    return write_is_settled(profile, domain) || ms_state_allows(profile, domain, "read");
}

void ms_news_offer_grant(const char *profile, const char *domain, gboolean write)
{
    g_autofree char *title = g_strdup_printf("A command asks to %s %s as “%s”",
                                             write ? "write to" : "read", domain, profile);
    MsNotice notice = {
        .kind = MS_NOTICE_OFFER,
        .title = title,
        .detail = "It was refused. If you expected it, grant access and run it again.",
        .profile = profile,
        .domain = domain,
        .button = "Grant…",
        .action = write ? ms_dialog_grant_write : ms_dialog_grant_read,
        .is_settled = write ? write_is_settled : read_is_settled,
    };
    ms_notice_post(&notice, TRUE);
}

static gboolean lapse_is_settled(const char *profile, const char *domain)
{
    return !ms_login_has_lapsed(ms_state_login(profile, domain));
}

static void tell_of_login(const MsJson *before, const MsJson *login)
{
    const char *profile = ms_json_get_string(login, "profile");
    const char *domain = ms_json_get_string(login, "domain");
    if (ms_login_has_lapsed(login) && !ms_login_has_lapsed(before)) {
        g_autofree char *title = g_strdup_printf("“%s” is logged out of %s", profile, domain);
        ms_notice_post(&(MsNotice){MS_NOTICE_OFFER, title,
                                   "The site’s commands will fail until you log in or Sync again.",
                                   profile, domain, "Log In", ms_tray_log_in, lapse_is_settled},
                       TRUE);
    } else if (ms_row_has(login, "source", "sync") &&
               !ms_row_has(before, "saved", ms_json_get_string(login, "saved"))) {
        g_autofree char *title = g_strdup_printf("Synced %s into “%s”", domain, profile);
        g_autofree char *cookies =
            ms_word_count((guint)ms_json_get_number(login, "cookies", 0), "cookie");
        g_autofree char *detail =
            g_strdup_printf("Saved %s. Commands may now read the site as you.", cookies);
        ms_notice_post(&(MsNotice){MS_NOTICE_DONE, title, detail, profile, domain, "Run a Command",
                                   ms_state_site(domain) ? ms_window_show_run : NULL},
                       TRUE);
    }
}

static void compare_logins(G_GNUC_UNUSED gpointer data)
{
    if (!ms_state_get(MS_TOPIC_LOGINS))
        return;
    g_autoptr(GHashTable) before = known_logins;
    known_logins =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)ms_json_free);
    ms_json_foreach(login, ms_state_get(MS_TOPIC_LOGINS)) {
        char *key = g_strjoin("/", ms_json_get_string(login, "profile"),
                              ms_json_get_string(login, "domain"), NULL);
        if (before)
            tell_of_login(g_hash_table_lookup(before, key), login);
        g_hash_table_insert(known_logins, key, ms_json_copy(login));
    }
}

static void tell_of_problem(G_GNUC_UNUSED gpointer data)
{
    if (!ms_state_problem()) {
        ms_notice_withdraw(UNREADABLE);
        return;
    }
    MsNotice notice = {MS_NOTICE_FAILURE, UNREADABLE};
    g_autofree char *detail = ms_failure_explain(ms_state_problem(), FALSE, &notice);
    notice.detail = detail;
    ms_notice_post(&notice, TRUE);
}

void ms_news_start(void)
{
    ms_state_observe(MS_TOPIC_LOGINS, compare_logins, NULL);
    ms_state_observe(MS_TOPIC_PROBLEM, tell_of_problem, NULL);
}
