#include "base/text.h"
#include "dialog/dialog.h"
#include "dialog/dialogs.h"
#include "window/choosers.h"
#include "wording.h"

static const struct {
    const char *value;
    const char *label;
} durations[] = {
    {"10m", "10 minutes"}, {"1h", "1 hour"},      {"1d", "1 day"},
    {"7d", "1 week"},      {"", "Until revoked"},
};

static struct {
    char *profile;
    char *domain;
    GtkWidget *write;
    GtkWidget *duration;
} form;

static void grant(void)
{
    const char *duration = ms_choice_get(form.duration);
    ms_dialog_submit(ms_job_words("grant", "profile", form.profile, "domain", form.domain, "write",
                                  ms_choice_get(form.write), "for", *duration ? duration : NULL,
                                  NULL));
}

/* Writing is lent for a while unless the person says otherwise. */
static void suggest_duration(void)
{
    ms_choice_set(form.duration, g_str_equal(ms_choice_get(form.write), "true") ? "1h" : "");
}

static void ask(const char *profile, const char *domain, gboolean write)
{
    ms_text_assign(&form.profile, profile);
    ms_text_assign(&form.domain, domain);
    GtkWidget *content = ms_dialog_begin("Grant Access", "_Grant", grant);
    GtkWidget *fields = ms_add(content, ms_form_new());
    ms_add_field(fields, "Profile", ms_text_new(profile, "heading"));
    /* A grant covers the other origins of a plugin only if that is signed. */
    const MsJson *site = ms_state_site(domain);
    g_autofree char *origins = ms_row_has(site, "state", "OK")
                                   ? ms_word_list(ms_json_get(site, "origins"), ", ")
                                   : g_strdup(domain);
    ms_add_field(fields, "Site", ms_text_new(origins, "heading"));

    form.write = ms_add_field(fields, "Access", ms_choice_new());
    ms_choice_add(form.write, "false", "Read");
    ms_choice_add(form.write, "true", "Read and write");
    form.duration = ms_add_field(fields, "For", ms_choice_new());
    for (gsize i = 0; i < G_N_ELEMENTS(durations); i++)
        ms_choice_add(form.duration, durations[i].value, durations[i].label);
    g_signal_connect(form.write, "changed", suggest_duration, NULL);
    ms_choice_set(form.write, write ? "true" : "false");

    ms_add(content, ms_text_new("Any script or agent that runs as you can then use the site’s "
                                "commands. With write, they can post, change and delete.",
                                "caption"));
    ms_dialog_show(FALSE);
}

void ms_dialog_grant_read(const char *profile, const char *domain)
{
    ask(profile, domain, FALSE);
}

void ms_dialog_grant_write(const char *profile, const char *domain)
{
    ask(profile, domain, TRUE);
}
