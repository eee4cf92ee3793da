#include "actions.h"
#include "dialog/dialogs.h"
#include "window/choosers.h"
#include "window/pages.h"
#include "window/widgets.h"
#include "window/window.h"
#include "wording.h"

#define LONGEST_DESCRIPTION 300

static struct {
    MsSiteList *list;
    GtkWidget *about;
    GtkWidget *profile_line;
    GtkWidget *profile;
    GtkWidget *access;
} page;

static void add_trust(GtkWidget *card, const MsJson *site, const char *domain)
{
    if (!site) {
        ms_add_row(card, "No plugin", "The site has no commands, but its login can be used.");
    } else if (ms_row_has(site, "state", "OK")) {
        g_autofree char *source = g_strconcat("Source: ", ms_json_get_string(site, "source"), NULL);
        GtkWidget *row = ms_add_row(card, "Signed plugin", source);
        ms_add(row, ms_button_new("_Run a Command", ms_window_show_run, ms_choice_get(page.profile),
                                  domain));
    } else if (ms_json_get_string(site, "problem")) {
        g_autofree char *problem = ms_word_sentence(ms_json_get_string(site, "problem"));
        ms_add(ms_add_row(card, "The plugin’s file needs fixing", problem),
               ms_badge_new("Malformed", "bad"));
    } else {
        gboolean changed = ms_row_has(site, "state", "TAMPERED");
        GtkWidget *row =
            ms_add_row(card, changed ? "The plugin has changed" : "The plugin is not signed",
                       "Its commands are refused until you review and sign it.");
        ms_add(row, ms_badge_new(changed ? "Tampered" : "Unsigned", "bad"));
        ms_add(row, ms_button_new("Re_view…", ms_dialog_review, NULL, domain));
    }
}

static void fill_about(GtkWidget *box)
{
    const char *domain = ms_site_list_get(page.list);
    if (!domain) {
        GtkWidget *placeholder =
            ms_add_placeholder(box, "system-search-symbolic", "No Sites Found",
                               "Try another search. You can log in to any site, listed or not.");
        ms_add(placeholder, ms_button_new("_Log In to a Site…", ms_dialog_log_in, NULL, NULL));
        return;
    }
    const MsJson *site = ms_state_site(domain);
    const char *description = ms_json_get_string(site, "description");
    g_autofree char *brief = description ? ms_word_shorten(description, LONGEST_DESCRIPTION) : NULL;
    g_object_set(ms_add(box, ms_text_new(domain, "title-large")), "max-width-chars", 1, NULL);
    if (brief)
        ms_add(box, ms_text_new(brief, NULL));
    add_trust(ms_add_card(box), site, domain);
}

static char *describe_login(const MsJson *login)
{
    if (!login)
        return g_strdup("Sign in here, or Sync from your browser.");
    g_autofree char *age = ms_word_age(ms_json_get_string(login, "saved"));
    g_autofree char *cookies =
        ms_word_count((guint)ms_json_get_number(login, "cookies", 0), "cookie");
    return g_strdup_printf("%s · %s · from %s", cookies, age, ms_json_get_string(login, "source"));
}

static void add_login(GtkWidget *card, const char *profile, const char *domain)
{
    const MsJson *login = ms_state_login(profile, domain);
    const char *title = !login                                  ? "No saved login"
                        : ms_row_has(login, "state", "expired") ? "The login has expired"
                        : ms_login_has_lapsed(login)            ? "The site has logged you out"
                                                                : "Login saved";
    g_autofree char *subtitle = describe_login(login);
    GtkWidget *row = ms_add_row(card, title, subtitle);
    ms_add(row, ms_button_new("Log _In", ms_tray_log_in, profile, domain));
    ms_add(row, ms_button_new("_Sync", ms_tray_sync, profile, domain));
    if (login)
        ms_add(row, ms_button_new("Log _Out…", ms_tray_log_out, profile, domain));
}

static char *describe_grant(const MsJson *grant)
{
    const char *expires = ms_json_get_string(grant, "expires");
    g_autofree char *time = expires ? ms_word_time(expires, "%-e %b %Y, %H:%M") : NULL;
    if (!grant)
        return g_strdup("Not granted");
    if (ms_row_has(grant, "state", "lapsed"))
        return g_strdup("Lapsed, since the plugin has changed");
    if (ms_row_has(grant, "state", "expired"))
        return g_strconcat("Expired on ", time, NULL);
    return g_strconcat("Granted until ", time ? time : "you revoke it", NULL);
}

static void add_grant(GtkWidget *card, const char *profile, const char *domain, gboolean write)
{
    const char *access = write ? "write" : "read";
    const MsJson *grant = ms_state_grant(profile, domain, access);
    gboolean implied = !write && !ms_row_has(grant, "state", "active") &&
                       ms_state_allows(profile, domain, "write");
    g_autofree char *subtitle = implied ? g_strdup("Comes with write") : describe_grant(grant);
    GtkWidget *row = ms_add_row(card, write ? "Write: post, change and delete" : "Read", subtitle);
    MsTrayAction *revoke = write ? ms_tray_revoke_write : ms_tray_revoke;
    MsTrayAction *give = write ? ms_dialog_grant_write : ms_dialog_grant_read;
    if (grant)
        ms_add(row,
               ms_named(ms_button_new("Revoke", revoke, profile, domain), "Revoke %s", access));
    ms_add(row, ms_named(ms_button_new(ms_row_has(grant, "state", "active") ? "Change…" : "Grant…",
                                       give, profile, domain),
                         "Grant %s", access));
}

static void fill_access(GtkWidget *box)
{
    const char *domain = ms_site_list_get(page.list);
    const char *profile = ms_choice_get(page.profile);
    if (!domain)
        return;
    add_login(ms_add_card(box), profile, domain);
    if (!profile)
        return;
    ms_add_heading(box, "What Commands May Do");
    GtkWidget *card = ms_add_card(box);
    add_grant(card, profile, domain, FALSE);
    add_grant(card, profile, domain, TRUE);
}

static void refresh(void)
{
    gtk_widget_set_visible(page.profile_line, ms_site_list_get(page.list) != NULL);
    gtk_widget_set_visible(page.profile, ms_choice_get(page.profile) != NULL);
    ms_refill(page.about, fill_about);
    ms_refill(page.access, fill_access);
}

static void on_profiles(G_GNUC_UNUSED GtkWidget *widget)
{
    ms_choice_list_profiles(page.profile);
}

static void on_state(G_GNUC_UNUSED GtkWidget *widget)
{
    refresh();
}

GtkWidget *ms_sites_page_new(void)
{
    GtkWidget *split = ms_hbox_new(0);
    GtkWidget *column = NULL;
    page.list = ms_site_list_new(split, FALSE, refresh);
    ms_add(split, ms_column_page_new(&column));
    page.about = ms_add(column, ms_vbox_new(2));
    page.profile_line = ms_add_heading(column, "Login");
    page.profile = ms_add(page.profile_line, ms_named(ms_choice_new(), "Profile"));
    gtk_widget_set_tooltip_text(page.profile, "Profile");
    page.access = ms_add(column, ms_vbox_new(2));

    g_signal_connect(page.profile, "changed", G_CALLBACK(on_state), NULL);
    ms_follow(split, MS_TOPIC_PROFILES, on_profiles);
    ms_follow(split, MS_TOPIC_SITES | MS_TOPIC_LOGINS | MS_TOPIC_GRANTS, on_state);
    return split;
}
