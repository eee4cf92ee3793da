#include "actions.h"
#include "base/url.h"
#include "dialog/dialog.h"
#include "dialog/dialogs.h"
#include "window/choosers.h"

static struct {
    GtkWidget *site;
    GtkWidget *profile;
    MsTrayAction *action;
} form;

static void go(void)
{
    g_autofree char *site = g_strstrip(g_strdup(gtk_entry_get_text(GTK_ENTRY(form.site))));
    g_autofree char *profile = g_strdup(ms_choice_get(form.profile));
    gboolean any_site = !*site && form.action == ms_tray_sync;
    g_autoptr(GError) error = NULL;
    g_autofree char *domain = any_site ? NULL : ms_domain_parse(site, &error);
    if (!any_site && !domain) {
        ms_dialog_show_error(error);
        return;
    }
    ms_dialog_close();
    form.action(profile, any_site ? NULL : site);
}

static GtkWidget *site_entry_new(const char *domain, const char *prompt)
{
    g_autoptr(GtkListStore) domains = gtk_list_store_new(1, G_TYPE_STRING);
    ms_json_foreach(site, ms_state_get(MS_TOPIC_SITES))
        gtk_list_store_insert_with_values(domains, NULL, -1, 0, ms_json_get_string(site, "domain"),
                                          -1);
    g_autoptr(GtkEntryCompletion) completion = gtk_entry_completion_new();
    gtk_entry_completion_set_model(completion, GTK_TREE_MODEL(domains));
    gtk_entry_completion_set_text_column(completion, 0);
    return gtk_widget_new(GTK_TYPE_ENTRY, "text", domain ? domain : "", "placeholder-text", prompt,
                          "completion", completion, "activates-default", TRUE, NULL);
}

static void ask(GtkWidget *content, GtkWidget *site, const char *profile, const char *explanation)
{
    GtkWidget *fields = ms_add(content, ms_form_new());
    form.site = ms_add_field(fields, "Site", site);
    form.profile = ms_add_field(fields, "Profile", ms_choice_new());
    ms_choice_list_profiles(form.profile);
    ms_choice_set(form.profile, profile);
    if (!ms_choice_get(form.profile)) {
        ms_choice_add(form.profile, NULL, "A new one");
        ms_choice_set(form.profile, NULL);
    }
    ms_add(content, ms_text_new(explanation, "caption"));
    ms_dialog_show(TRUE);
}

void ms_dialog_log_in(const char *profile, const char *domain)
{
    form.action = ms_tray_log_in;
    ask(ms_dialog_begin("Log In", "_Open", go), site_entry_new(domain, "github.com"), profile,
        "A browser window opens at the site, such as github.com. Sign in, then close it. Commands "
        "may then read the site as you.");
}

void ms_dialog_sync(const char *profile, const char *domain)
{
    form.action = ms_tray_sync;
    ask(ms_dialog_begin("Sync from Browser", "_Start", go), site_entry_new(domain, "Any site"),
        profile,
        "Leave the site empty to take any. Then open it in your browser, click the MonoSurf "
        "extension, and press Sync.");
}
