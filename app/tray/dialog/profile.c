#include "base/text.h"
#include "dialog/dialog.h"
#include "dialog/dialogs.h"
#include "window/choosers.h"

static struct {
    GtkWidget *name;
    GtkWidget *browser;
    GtkWidget *window;
    char *profile; /* whose settings these are */
} form;

static void add_window_choice(GtkWidget *fields, gboolean headed)
{
    form.window = ms_add_field(fields, "Window", ms_choice_new());
    ms_choice_add(form.window, "headless", "Headless: works out of sight");
    ms_choice_add(form.window, "headed", "Visible: you can watch it");
    ms_choice_set(form.window, headed ? "headed" : "headless");
}

static void create(void)
{
    g_autofree char *name = g_strstrip(g_strdup(gtk_entry_get_text(GTK_ENTRY(form.name))));
    const char *browser = ms_choice_get(form.browser);
    gboolean headed = g_str_equal(ms_choice_get(form.window), "headed");
    ms_dialog_submit(ms_job_words("profile new", "name", name, "browser", *browser ? browser : NULL,
                                  "headed", headed ? "true" : NULL, NULL));
}

static void list_browsers(const MsJson *browsers)
{
    ms_json_foreach(browser, browsers) {
        g_autofree char *label = g_strjoin(" ", ms_json_get_string(browser, "kind"),
                                           ms_json_get_string(browser, "version"), NULL);
        ms_choice_add(form.browser, ms_json_get_string(browser, "path"), label);
    }
}

void ms_dialog_new_profile(G_GNUC_UNUSED const char *profile, G_GNUC_UNUSED const char *domain)
{
    GtkWidget *fields = ms_add(ms_dialog_begin("New Profile", "C_reate", create), ms_form_new());
    gboolean first = !ms_json_first(ms_state_get(MS_TOPIC_PROFILES));
    form.name = gtk_widget_new(GTK_TYPE_ENTRY, "text", first ? "Personal" : "", "activates-default",
                               TRUE, NULL);
    ms_add_field(fields, "Name", form.name);
    form.browser = ms_add_field(fields, "Browser", ms_choice_new());
    ms_choice_add(form.browser, "", "Automatic");
    ms_choice_set(form.browser, NULL);
    add_window_choice(fields, FALSE);
    ms_dialog_load(ms_job_words("browsers", NULL), list_browsers);
    ms_dialog_show(TRUE);
}

static void save(void)
{
    ms_dialog_submit(ms_job_words("profile set", "profile", form.profile,
                                  ms_choice_get(form.window), "true", NULL));
}

void ms_dialog_profile_settings(const char *profile, G_GNUC_UNUSED const char *domain)
{
    const MsJson *state = ms_state_profile(profile);
    ms_text_assign(&form.profile, profile);
    GtkWidget *content = ms_dialog_begin(profile, "_Save", save);
    add_window_choice(ms_add(content, ms_form_new()), ms_json_get_boolean(state, "starts_headed"));
    ms_add(content, ms_text_new("Its logins stay. A change applies from the next time it starts.",
                                "caption"));
    ms_dialog_show(TRUE);
}
