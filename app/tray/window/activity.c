#include "base/error.h"
#include "failure.h"
#include "window/pages.h"
#include "window/table.h"
#include "window/widgets.h"
#include "wording.h"

/* The log can be long, so the page holds its newest entries, and more on request. */
#define PAGE_ROWS 1000

static struct {
    GtkWidget *site;
    GtkWidget *content;
    GtkWidget *table;
    GtkWidget *count;
    GtkWidget *older;
    guint limit;
    gboolean loading;
    gboolean stale;
} page = {.limit = PAGE_ROWS};

static void load(void);

static MsJson *to_rows(const MsJson *entries)
{
    MsJson *rows = ms_json_new_array();
    ms_json_foreach(entry, entries) {
        g_autofree char *time = ms_word_time(ms_json_get_string(entry, "time"), "%F %T");
        ms_json_append(
            rows, ms_json_build("{'Time':%s,'Profile':%p,'Site':%p,'Action':%p,'Detail':%p}", time,
                                ms_json_get(entry, "profile"), ms_json_get(entry, "domain"),
                                ms_json_get(entry, "action"), ms_json_get(entry, "detail")));
    }
    return rows;
}

static void show_nothing(const GError *error)
{
    page.table = NULL;
    ms_empty(page.content);
    g_autofree char *cause = error ? ms_failure_explain(error, FALSE, &(MsNotice){0}) : NULL;
    if (error && ms_error_get_code(error) != MS_ERROR_USAGE)
        ms_add_placeholder(page.content, "dialog-warning-symbolic", "Cannot Read the Log", cause);
    else if (*gtk_entry_get_text(GTK_ENTRY(page.site)))
        ms_add_placeholder(page.content, "system-search-symbolic", "Nothing for That Site",
                           "Type a site’s whole name, such as github.com.");
    else
        ms_add_placeholder(page.content, "document-open-recent-symbolic", "No Activity Yet",
                           "Every login, grant and write is recorded here.");
}

static void on_loaded(MsJob *job, G_GNUC_UNUSED gpointer data)
{
    guint count = ms_json_length(ms_job_result(job));
    if (count == 0) {
        show_nothing(ms_job_error(job));
    } else if (page.table) {
        ms_table_set_rows(page.table, to_rows(ms_job_result(job)));
    } else {
        ms_empty(page.content);
        page.table = ms_add(page.content, ms_table_new("Audit log", to_rows(ms_job_result(job))));
    }
    gtk_widget_show_all(page.content);
    gboolean more = count >= page.limit;
    g_autofree char *events = ms_word_count(count, "event");
    g_autofree char *summary = g_strconcat(more ? "The newest " : "", events, NULL);
    gtk_label_set_text(GTK_LABEL(page.count), count ? summary : "");
    gtk_widget_set_visible(page.older, more);
    page.loading = FALSE;
    if (page.stale)
        load();
}

static void load(void)
{
    page.stale = page.loading;
    if (page.loading)
        return;
    page.loading = TRUE;
    g_autofree char *site = g_strstrip(g_strdup(gtk_entry_get_text(GTK_ENTRY(page.site))));
    g_autofree char *limit = g_strdup_printf("%u", page.limit);
    ms_job_start(ms_job_words("audit", "domain", *site ? site : NULL, "limit", limit, NULL), NULL,
                 NULL, on_loaded, NULL);
}

static void load_older(G_GNUC_UNUSED const char *profile, G_GNUC_UNUSED const char *domain)
{
    page.limit += PAGE_ROWS;
    load();
}

static void on_store(G_GNUC_UNUSED GtkWidget *widget)
{
    load();
}

GtkWidget *ms_activity_page_new(void)
{
    GtkWidget *box = ms_vbox_new(0);
    GtkWidget *bar = ms_add(box, ms_styled(ms_styled(ms_hbox_new(2), "strip"), "top"));
    ms_add(bar, ms_styled(gtk_label_new("Site"), "dim-label"));
    page.site = ms_add(bar, ms_named(gtk_search_entry_new(), "Only this site"));
    g_object_set(page.site, "placeholder-text", "All sites", "width-chars", 26, NULL);
    page.count = ms_add(bar, ms_line_new(NULL, "dim-label"));
    g_object_set(page.count, "hexpand", TRUE, "xalign", 1.0, NULL);
    page.older = ms_add(bar, ms_button_new("Show _Older", load_older, NULL, NULL));
    gtk_widget_set_no_show_all(page.older, TRUE);
    page.content = ms_add(box, ms_vbox_new(0));
    g_signal_connect(page.site, "search-changed", load, NULL);
    ms_follow(box, MS_TOPIC_STORE, on_store);
    return box;
}
