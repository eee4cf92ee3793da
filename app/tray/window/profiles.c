#include "actions.h"
#include "dialog/dialogs.h"
#include "window/pages.h"
#include "window/widgets.h"

#define TOGGLE_WIDTH 76

static char *describe(const MsJson *profile)
{
    const char *kind = ms_json_get_string(profile, "browser");
    const char *path = ms_json_get_string(profile, "browser_path");
    g_autofree char *browser = kind || !path ? g_strdup(kind) : g_path_get_basename(path);
    int port = (int)ms_json_get_number(profile, "port", 0);
    gboolean headed = ms_json_get_boolean(profile, "headed");
    GString *text = g_string_new(headed ? "Visible" : "Headless");
    if (headed != ms_json_get_boolean(profile, "starts_headed"))
        g_string_append(text, " until it stops");
    if (browser)
        g_string_append_printf(text, " · %s", browser);
    if (port)
        g_string_append_printf(text, " · port %d", port);
    return g_string_free(text, FALSE);
}

static void add_profile(GtkWidget *card, const MsJson *profile)
{
    const char *name = ms_json_get_string(profile, "name");
    gboolean running = ms_json_get_boolean(profile, "running");
    gboolean is_default = ms_json_get_boolean(profile, "default");
    g_autofree char *subtitle = describe(profile);
    GtkWidget *row = ms_add_row(card, name, subtitle);
    if (is_default)
        ms_add(row, ms_badge_new("Default", NULL));
    if (running)
        ms_add(row, ms_badge_new("Running", "good"));

    const char *verb = running ? "Stop" : "Start";
    GtkWidget *toggle = ms_button_new(verb, running ? ms_tray_stop : ms_tray_start, name, NULL);
    g_object_set(toggle, "width-request", TOGGLE_WIDTH, "margin-start", MS_SPACE, NULL);
    ms_add(row, ms_named(toggle, "%s %s", verb, name));
    GtkWidget *eye = ms_icon_button_new("view-reveal-symbolic", "Start with a Window",
                                        ms_tray_start_visible, name);
    gtk_widget_set_sensitive(ms_add(row, ms_named(eye, "Start %s with a window", name)), !running);
    GtkWidget *star = ms_icon_button_new(is_default ? "starred-symbolic" : "non-starred-symbolic",
                                         "Make Default", ms_tray_make_default, name);
    gtk_widget_set_sensitive(ms_add(row, ms_named(star, "Make %s the default", name)), !is_default);
    GtkWidget *gear =
        ms_icon_button_new("emblem-system-symbolic", "Settings…", ms_dialog_profile_settings, name);
    ms_add(row, ms_named(gear, "Settings of %s", name));
    GtkWidget *bin =
        ms_icon_button_new("user-trash-symbolic", "Remove…", ms_tray_remove_profile, name);
    ms_add(row, ms_named(bin, "Remove %s", name));
}

static void fill(GtkWidget *column)
{
    const MsJson *profiles = ms_state_get(MS_TOPIC_PROFILES);
    if (!profiles && ms_state_problem()) {
        ms_add_placeholder(column, "dialog-warning-symbolic", "Cannot List the Profiles",
                           "The checks under Set-up say what is wrong.");
        return;
    }
    GtkWidget *create = ms_button_new("_New Profile…", ms_dialog_new_profile, NULL, NULL);
    if (!ms_json_first(profiles)) {
        ms_add(ms_add_placeholder(column, "system-users-symbolic", "No Profiles",
                                  "A profile is a browser of its own that keeps your logins."),
               ms_styled(create, "suggested-action"));
        return;
    }
    ms_add(ms_add_heading(column, "Profiles"), create);
    GtkWidget *card = ms_add_card(column);
    ms_json_foreach(profile, profiles)
        add_profile(card, profile);
    ms_add(column, ms_text_new("Each is a browser of its own that keeps your logins. Commands use "
                               "the default one, and start it when they need it.",
                               "caption"));
}

GtkWidget *ms_profiles_page_new(void)
{
    GtkWidget *column = NULL;
    GtkWidget *page = ms_column_page_new(&column);
    ms_follow_by_refilling(column, MS_TOPIC_PROFILES | MS_TOPIC_PROBLEM, fill);
    return page;
}
