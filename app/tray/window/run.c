#include "base/error.h"
#include "base/text.h"
#include "dialog/dialog.h"
#include "failure.h"
#include "window/arguments.h"
#include "window/choosers.h"
#include "window/pages.h"
#include "window/results.h"
#include "window/widgets.h"
#include "window/window.h"
#include "wording.h"

#define LONGEST_DESCRIPTION 200
#define TALLEST_FORM 260
/* In the choice of a profile. No profile has this name. */
#define NOBODY ""

/* What Run was pressed for. The form may change while the person is asked about a write. */
typedef struct {
    char *origin; /* "DOMAIN COMMAND" */
    GStrv words;
    MsJson *values;
    gboolean writes;
} Request;

static struct {
    MsSiteList *list;
    GtkWidget *controls;
    GtkWidget *command;
    GtkWidget *profile;
    GtkWidget *run;
    GtkWidget *form;
    GtkWidget *limit;
    MsJob *listing;
    char *domain; /* whose commands these are */
    MsJson *commands;
    Request request;
    gboolean running;
} page;

static const MsJson *chosen_command(void)
{
    ms_json_foreach(command, page.commands)
        if (ms_row_has(command, "name", ms_choice_get(page.command)))
            return command;
    return NULL;
}

/* For a person who is not looking at the page. The notice of a write stays until it is dealt with.
 */
static void tell_outcome(const MsTask *task)
{
    const GError *error = ms_job_error(task->job);
    const char *outcome = !error ? "is done"
                          : ms_error_get_code(error) == MS_ERROR_UNPROVEN
                              ? "may or may not have happened"
                              : "failed";
    g_autofree char *title = g_strdup_printf("“%s” %s", page.request.origin, outcome);
    g_autofree char *detail = error ? ms_failure_explain(error, task->writes, &(MsNotice){0})
                                    : g_strdup("Its result is on the Run page.");
    MsNoticeKind kind = error ? MS_NOTICE_FAILURE : task->writes ? MS_NOTICE_OFFER : MS_NOTICE_DONE;
    /* A second run is news, and no repeat. */
    ms_notice_withdraw(title);
    ms_notice_post(&(MsNotice){kind, title, detail, .button = "Show", ms_window_show_run},
                   !ms_window_is_in_front());
}

static void on_ran(const MsTask *task)
{
    const GError *error = ms_job_error(task->job);
    page.running = FALSE;
    gtk_widget_set_sensitive(page.run, TRUE);
    gboolean in_sight = ms_window_is_in_front() && gtk_widget_get_mapped(page.run);
    if (!in_sight && !ms_error_is(error, "cancelled"))
        tell_outcome(task);
    if (!error)
        ms_results_show(page.request.origin, ms_job_take_result(task->job), ms_job_note(task->job),
                        page.request.writes);
    else if (ms_error_is(error, "cancelled"))
        ms_results_show_placeholder("process-stop-symbolic", "Cancelled", page.request.origin);
    else
        ms_results_show_failure(error, task->profile, task->domain, page.request.writes);
}

static void start(const char *profile, const char *domain)
{
    g_autofree char *title = g_strconcat("Running ", page.request.origin, NULL);
    page.running = TRUE;
    gtk_widget_set_sensitive(page.run, FALSE);
    ms_results_show_placeholder("content-loading-symbolic", "Running", page.request.origin);
    ms_task_start(&(MsTask){title, profile, domain, .writes = page.request.writes, .ended = on_ran},
                  g_steal_pointer(&page.request.words), g_steal_pointer(&page.request.values));
}

static void confirm_write(const char *profile)
{
    g_autofree char *question = g_strdup_printf("Run “%s”?", page.request.origin);
    g_autoptr(GString) detail = g_string_new("It can post, change or delete things on the site");
    g_string_append_printf(detail, profile ? ", as “%s”.\n" : ".\n", profile);
    ms_json_foreach(value, page.request.values) {
        g_autofree char *text = ms_json_to_text(value);
        g_autofree char *line = ms_word_shorten(text, LONGEST_DESCRIPTION);
        g_string_append_printf(detail, "\n%s: %s", ms_json_key(value), line);
    }
    ms_dialog_confirm(question, g_strchomp(detail->str), "_Send", start, profile, page.domain);
}

static void run(G_GNUC_UNUSED const char *unused_profile, G_GNUC_UNUSED const char *unused_domain)
{
    const MsJson *command = chosen_command();
    if (!command || page.running)
        return;
    const char *profile =
        g_strcmp0(ms_choice_get(page.profile), NOBODY) == 0 ? NULL : ms_choice_get(page.profile);
    const char *limit = page.limit ? gtk_entry_get_text(GTK_ENTRY(page.limit)) : "";
    g_autoptr(GError) error = NULL;
    Request *request = &page.request;
    g_free(request->origin);
    g_strfreev(request->words);
    ms_json_free(request->values);
    request->origin = g_strjoin(" ", page.domain, ms_choice_get(page.command), NULL);
    request->words =
        ms_job_words(request->origin, "profile", profile, "ephemeral", profile ? NULL : "true",
                     "limit", *limit ? limit : NULL, "json", "true", NULL);
    request->values = ms_arguments_read(page.form, ms_json_get(command, "args"), &error);
    request->writes = ms_row_has(command, "intent", "write");
    if (error)
        ms_results_show_failure(error, NULL, NULL, FALSE);
    else if (request->writes)
        confirm_write(profile);
    else
        start(profile, page.domain);
}

static void fill_form(GtkWidget *form)
{
    const MsJson *command = chosen_command();
    const char *description = ms_json_get_string(command, "description");
    g_autofree char *brief = description ? ms_word_shorten(description, LONGEST_DESCRIPTION) : NULL;
    if (brief)
        gtk_grid_attach(GTK_GRID(form), ms_text_new(brief, NULL), 0, 0, 2, 1);
    ms_arguments_add(form, ms_json_get(command, "args"), page.run);
    page.limit = NULL;
    if (!ms_row_has(command, "intent", "read"))
        return;
    page.limit = gtk_widget_new(GTK_TYPE_ENTRY, "placeholder-text",
                                "The most results to return (optional)", NULL);
    g_signal_connect_swapped(page.limit, "activate", G_CALLBACK(gtk_button_clicked), page.run);
    ms_add_field(form, "limit", page.limit);
}

static void on_command_chosen(void)
{
    ms_refill(page.form, fill_form);
}

/* Takes over `commands`. What has been typed stays if they are the same. */
static void show_commands(const char *domain, MsJson *commands)
{
    g_autoptr(MsJson) before = page.commands;
    gboolean same_site = g_strcmp0(domain, page.domain) == 0;
    page.commands = commands;
    gtk_widget_set_visible(page.controls, commands != NULL);
    if (same_site && ms_json_equal(before, commands))
        return;
    g_autofree char *chosen = same_site ? g_strdup(ms_choice_get(page.command)) : NULL;
    ms_text_assign(&page.domain, domain);
    gtk_combo_box_text_remove_all(GTK_COMBO_BOX_TEXT(page.command));
    ms_json_foreach(command, commands) {
        const char *name = ms_json_get_string(command, "name");
        gboolean writes = ms_row_has(command, "intent", "write");
        g_autofree char *label = g_strconcat(name, writes ? " (writes)" : "", NULL);
        ms_choice_add(page.command, name, label);
        if (!chosen && !writes && !ms_json_first(ms_json_get(command, "args")))
            chosen = g_strdup(name);
    }
    ms_choice_set(page.command, chosen);
    if (!page.running)
        ms_results_show_invitation();
}

static void on_listed(MsJob *job, G_GNUC_UNUSED gpointer data)
{
    if (job != page.listing)
        return;
    page.listing = NULL;
    const char *domain = ms_site_list_get(page.list);
    gtk_widget_set_sensitive(page.controls, TRUE);
    show_commands(domain, ms_job_take_result(job));
    if (ms_job_error(job))
        ms_results_show_failure(ms_job_error(job), NULL, domain, FALSE);
}

static void list_commands(void)
{
    const char *domain = ms_site_list_get(page.list);
    page.listing = NULL;
    if (!domain) {
        show_commands(NULL, NULL);
        ms_results_show_placeholder("system-search-symbolic", "No Sites Found",
                                    "Try another search.");
        return;
    }
    gtk_widget_set_sensitive(page.controls, g_strcmp0(domain, page.domain) == 0);
    page.listing = ms_job_start(ms_job_words(domain, NULL), NULL, NULL, on_listed, NULL);
}

static void on_plugins(G_GNUC_UNUSED GtkWidget *widget)
{
    list_commands();
}

static void on_profiles(G_GNUC_UNUSED GtkWidget *widget)
{
    gboolean has_profiles = ms_json_first(ms_state_get(MS_TOPIC_PROFILES)) != NULL;
    gboolean nobody = g_strcmp0(ms_choice_get(page.profile), NOBODY) == 0;
    ms_choice_list_profiles(page.profile);
    if (has_profiles)
        ms_choice_add(page.profile, NOBODY, "Nobody: no login");
    if (nobody)
        ms_choice_set(page.profile, NOBODY);
    gtk_widget_set_visible(gtk_widget_get_parent(page.profile), has_profiles);
}

static GtkWidget *controls_new(void)
{
    GtkWidget *controls = ms_styled(ms_styled(ms_vbox_new(2), "strip"), "top");
    GtkWidget *line = ms_add(controls, ms_hbox_new(2));
    gtk_widget_set_margin_top(line, MS_SPACE / 2);
    page.command = ms_add(line, ms_named(ms_choice_new(), "Command"));
    gtk_widget_set_hexpand(page.command, TRUE);
    GtkWidget *as = ms_add(line, ms_hbox_new(2));
    ms_add(as, ms_styled(gtk_label_new("as"), "dim-label"));
    page.profile = ms_add(as, ms_named(ms_choice_new(), "Profile"));
    page.run = ms_add(line, ms_styled(ms_button_new("_Run", run, NULL, NULL), "suggested-action"));

    page.form = ms_form_new();
    g_object_set(ms_add(controls, ms_scroller_new(page.form)), "vexpand", FALSE,
                 "propagate-natural-height", TRUE, "max-content-height", TALLEST_FORM, NULL);
    g_signal_connect(page.command, "changed", on_command_chosen, NULL);
    return controls;
}

GtkWidget *ms_run_page_new(void)
{
    GtkWidget *split = ms_hbox_new(0);
    page.list = ms_site_list_new(split, TRUE, list_commands);
    GtkWidget *work = ms_add(split, ms_vbox_new(0));
    page.controls = ms_add(work, controls_new());
    ms_add(work, ms_results_new());
    ms_follow(split, MS_TOPIC_PROFILES, on_profiles);
    ms_follow(split, MS_TOPIC_PLUGINS, on_plugins);
    return split;
}

void ms_run_page_choose(const char *profile, const char *domain)
{
    ms_choice_set(page.profile, profile);
    if (domain)
        ms_site_list_set(page.list, domain);
}
