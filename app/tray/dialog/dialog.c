#include "dialog/dialog.h"

#include "base/text.h"
#include "failure.h"
#include "window/window.h"

#define WIDTH 400

static struct {
    GtkWidget *widget;
    GtkWidget *error;
    void (*accepted)(void);
    /* Any other job was begun by a dialog that has gone. */
    MsJob *loading;
    MsJob *submitting;
    void (*loaded)(const MsJson *result);
} dialog;

static struct {
    MsTrayAction *action;
    char *profile;
    char *domain;
} confirmation;

void ms_dialog_close(void)
{
    dialog.loading = dialog.submitting = NULL;
    g_clear_pointer(&dialog.widget, gtk_widget_destroy);
}

static void on_response(G_GNUC_UNUSED GtkDialog *widget, int response)
{
    if (response == GTK_RESPONSE_ACCEPT)
        dialog.accepted();
    else
        ms_dialog_close();
}

static void open_dialog(GtkWidget *widget, const char *verb, const char *style)
{
    ms_window_load_style();
    ms_dialog_close();
    dialog.widget = widget;
    g_object_set(widget, "modal", TRUE, "transient-for", ms_window_if_shown(), NULL);
    if (!ms_window_if_shown())
        g_object_set(widget, "window-position", GTK_WIN_POS_CENTER, NULL);
    gtk_dialog_add_button(GTK_DIALOG(widget), "_Cancel", GTK_RESPONSE_CANCEL);
    g_signal_connect(widget, "response", G_CALLBACK(on_response), NULL);
    ms_styled(gtk_dialog_add_button(GTK_DIALOG(widget), verb, GTK_RESPONSE_ACCEPT), style);
}

GtkWidget *ms_dialog_begin(const char *title, const char *verb, void (*accepted)(void))
{
    open_dialog(gtk_widget_new(GTK_TYPE_DIALOG, "use-header-bar", TRUE, "title", title, NULL), verb,
                "suggested-action");
    dialog.accepted = accepted;
    GtkWidget *body =
        ms_add(gtk_dialog_get_content_area(GTK_DIALOG(dialog.widget)), ms_vbox_new(2));
    g_object_set(body, "width-request", WIDTH, "margin", 3 * MS_SPACE, NULL);
    GtkWidget *content = ms_add(body, ms_vbox_new(2));
    dialog.error = ms_add(body, ms_text_new(NULL, "problem"));
    gtk_widget_set_no_show_all(dialog.error, TRUE);
    return content;
}

void ms_dialog_show(gboolean by_enter)
{
    GtkDialog *widget = GTK_DIALOG(dialog.widget);
    if (by_enter)
        gtk_dialog_set_default_response(widget, GTK_RESPONSE_ACCEPT);
    else
        gtk_widget_grab_focus(gtk_dialog_get_widget_for_response(widget, GTK_RESPONSE_CANCEL));
    gtk_widget_show_all(dialog.widget);
    gtk_window_present(GTK_WINDOW(widget));
}

void ms_dialog_set_acceptable(gboolean acceptable)
{
    gtk_dialog_set_response_sensitive(GTK_DIALOG(dialog.widget), GTK_RESPONSE_ACCEPT, acceptable);
}

void ms_dialog_show_error(const GError *error)
{
    g_autofree char *text = ms_failure_explain(error, FALSE, &(MsNotice){0});
    g_object_set(dialog.error, "label", text, "visible", TRUE, NULL);
    if (!gtk_widget_get_visible(dialog.widget))
        ms_dialog_show(FALSE);
}

static void on_ended(MsJob *job, G_GNUC_UNUSED gpointer data)
{
    gboolean submitted = job == dialog.submitting;
    if (!submitted && job != dialog.loading)
        return;
    *(submitted ? &dialog.submitting : &dialog.loading) = NULL;
    if (submitted)
        ms_dialog_set_acceptable(TRUE);
    if (ms_job_error(job))
        ms_dialog_show_error(ms_job_error(job));
    else if (submitted)
        ms_dialog_close();
    else
        dialog.loaded(ms_job_result(job));
}

void ms_dialog_load(GStrv words, void (*loaded)(const MsJson *result))
{
    dialog.loaded = loaded;
    dialog.loading = ms_job_start(words, NULL, NULL, on_ended, NULL);
}

void ms_dialog_submit(GStrv words)
{
    ms_dialog_set_acceptable(FALSE);
    dialog.submitting = ms_job_start(words, NULL, NULL, on_ended, NULL);
}

static void on_confirmed(void)
{
    ms_dialog_close();
    confirmation.action(confirmation.profile, confirmation.domain);
}

void ms_dialog_confirm(const char *question, const char *detail, const char *verb,
                       MsTrayAction *action, const char *profile, const char *domain)
{
    open_dialog(gtk_widget_new(GTK_TYPE_MESSAGE_DIALOG, "message-type", GTK_MESSAGE_QUESTION,
                               "text", question, "secondary-text", detail, NULL),
                verb, "destructive-action");
    confirmation.action = action;
    ms_text_assign(&confirmation.profile, profile);
    ms_text_assign(&confirmation.domain, domain);
    dialog.accepted = on_confirmed;
    ms_named(dialog.widget, "%s", question);
    ms_dialog_show(FALSE);
}
