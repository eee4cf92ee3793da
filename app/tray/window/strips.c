#include "actions.h"
#include "model/task.h"
#include "window/pages.h"
#include "window/widgets.h"
#include "wording.h"

#define MOST_LINES 3

static GtkWidget *countdown;

static GtkWidget *add_strip(GtkWidget *box, const char *edge)
{
    return ms_add(box, ms_styled(ms_styled(ms_hbox_new(2), "strip"), edge));
}

static void add_texts(GtkWidget *strip, const char *title, const char *detail)
{
    GtkWidget *texts = ms_add(strip, ms_vbox_new(0));
    g_object_set(texts, "hexpand", TRUE, "valign", GTK_ALIGN_CENTER, NULL);
    ms_add(texts, ms_line_new(title, "heading"));
    if (detail)
        g_object_set(ms_add(texts, ms_text_new(detail, NULL)), "lines", MOST_LINES, "ellipsize",
                     PANGO_ELLIPSIZE_END, "tooltip-text", detail, NULL);
}

static void fill_notice(GtkWidget *box)
{
    static const char *const styles[] = {
        [MS_NOTICE_DONE] = "done", [MS_NOTICE_OFFER] = "offer", [MS_NOTICE_FAILURE] = "failure"};
    if (!ms_notices())
        return;
    const MsNotice *notice = ms_notices()->data;
    GtkWidget *strip = ms_styled(add_strip(box, "top"), styles[notice->kind]);
    atk_object_set_role(gtk_widget_get_accessible(strip), ATK_ROLE_ALERT);
    add_texts(ms_named(strip, "%s", notice->title), notice->title, notice->detail);
    g_autofree char *more = g_strdup_printf("%u more", g_list_length(ms_notices()->next));
    if (ms_notices()->next)
        ms_add(strip, ms_badge_new(more, NULL));
    if (notice->action)
        ms_add(strip, ms_button_new(notice->button, ms_notice_follow, notice->title, NULL));
    ms_add(strip, ms_icon_button_new("window-close-symbolic", "Dismiss", ms_notice_dismiss,
                                     notice->title));
}

GtkWidget *ms_notice_strip_new(void)
{
    GtkWidget *box = ms_vbox_new(0);
    ms_follow_by_refilling(box, MS_TOPIC_NOTICES, fill_notice);
    return box;
}

static GtkWidget *add_progress(GtkWidget *box, const char *title, const char *detail)
{
    GtkWidget *strip = add_strip(box, "bottom");
    ms_named(ms_add(strip, gtk_widget_new(GTK_TYPE_SPINNER, "active", TRUE, NULL)), "Working");
    add_texts(strip, title, detail);
    return strip;
}

static void add_task(GtkWidget *box, const MsTask *task)
{
    gboolean awaits = ms_job_awaits_person(task->job);
    const char *note = awaits ? "Sign in with the browser that opened, then close it or press Done"
                              : ms_job_note(task->job);
    g_autofree char *detail = note ? ms_word_sentence(note) : NULL;
    GtkWidget *strip = add_progress(box, task->title, detail);
    ms_add(strip, ms_named(ms_button_new("Cancel", ms_task_cancel, task->title, NULL), "Cancel: %s",
                           task->title));
    if (awaits)
        ms_add(strip, ms_styled(ms_button_new("_Done", ms_task_go_on, task->title, NULL),
                                "suggested-action"));
}

static void show_countdown(G_GNUC_UNUSED gpointer data)
{
    g_autofree char *left = ms_word_time_left(ms_json_first(ms_state_bridges()));
    if (countdown)
        gtk_label_set_text(GTK_LABEL(countdown), left);
}

static void add_bridge(GtkWidget *box, const MsJson *bridge)
{
    const char *domain = ms_json_get_string(bridge, "domain");
    g_autofree char *title =
        g_strdup_printf("Waiting for a Sync of %s into “%s”", domain ? domain : "any site",
                        ms_json_get_string(bridge, "profile"));
    GtkWidget *strip = add_progress(
        box, title, "Open the site in your browser, click the MonoSurf extension, and press Sync.");
    countdown = ms_add(strip, ms_styled(gtk_label_new(NULL), "dim-label"));
    show_countdown(NULL);
    ms_add(strip, ms_named(ms_button_new("Cancel", ms_tray_stop_sync, NULL, NULL), "Cancel Sync"));
}

static void fill_progress(GtkWidget *box)
{
    countdown = NULL;
    g_autoptr(GList) tasks = ms_tasks_listed();
    for (GList *link = tasks; link; link = link->next)
        add_task(box, link->data);
    if (ms_json_first(ms_state_bridges()))
        add_bridge(box, ms_json_first(ms_state_bridges()));
}

GtkWidget *ms_progress_strip_new(void)
{
    GtkWidget *box = ms_vbox_new(0);
    ms_follow_by_refilling(box, MS_TOPIC_TASKS | MS_TOPIC_BRIDGE, fill_progress);
    ms_state_observe(MS_TOPIC_COUNTDOWN, show_countdown, NULL);
    return box;
}
