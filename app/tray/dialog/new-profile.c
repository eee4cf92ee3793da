#include "dialog/dialog.h"
#include "dialog/dialogs.h"
#include "window/choosers.h"

static struct {
    GtkWidget *name;
    GtkWidget *browser;
    GtkWidget *headed;
} form;

static void create(void)
{
    g_autofree char *name = g_strstrip(g_strdup(gtk_entry_get_text(GTK_ENTRY(form.name))));
    const char *browser = ms_choice_get(form.browser);
    ms_dialog_submit(ms_job_words("profile new", "name", name, "browser", *browser ? browser : NULL,
                                  "headed", ms_choice_get(form.headed), NULL));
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
    form.headed = ms_add_field(fields, "Window", ms_choice_new());
    ms_choice_add(form.headed, "false", "Headless: works out of sight");
    ms_choice_add(form.headed, "true", "Visible: you can watch it");
    ms_choice_set(form.headed, NULL);
    ms_dialog_load(ms_job_words("browsers", NULL), list_browsers);
    ms_dialog_show(TRUE);
}
