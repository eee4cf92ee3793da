#include "window/results.h"

#include "base/error.h"
#include "base/file.h"
#include "command/render.h"
#include "failure.h"
#include "window/table.h"
#include "window/widgets.h"
#include "window/window.h"
#include "wording.h"

#define LONGEST_FAILURE 1000
#define LONGEST_REMARK 300

static struct {
    GtkWidget *box;
    GtkWidget *table;
    gboolean refused;
} results;

static GString *render(MsFormat format)
{
    g_autoptr(MsJson) rows = ms_table_get_rows(results.table);
    GString *text = g_string_new(NULL);
    ms_render_result(text, &(MsCall){.format = format, .result = rows}, FALSE);
    return text;
}

static void copy(G_GNUC_UNUSED const char *profile, G_GNUC_UNUSED const char *domain)
{
    g_autoptr(GString) text = render(MS_FORMAT_CSV);
    gtk_clipboard_set_text(gtk_clipboard_get(GDK_SELECTION_CLIPBOARD), text->str, (int)text->len);
    ms_notice_post(&(MsNotice){MS_NOTICE_DONE, "Copied the results as CSV"}, FALSE);
}

static void export_to(const char *path)
{
    const char *dot = strrchr(path, '.');
    g_autofree char *extension = g_ascii_strdown(dot ? dot + 1 : "", -1);
    MsFormat format = ms_format_from_name(extension);
    g_autoptr(GString) text = render(format == MS_FORMAT_TEXT ? MS_FORMAT_CSV : format);
    g_autoptr(GError) error = NULL;
    gboolean saved = ms_file_export(path, text->str, text->len, &error);
    g_autofree char *cause = saved ? NULL : g_utf8_make_valid(error->message, -1);
    g_autofree char *detail =
        saved ? g_filename_display_name(path) : g_strdup_printf("Choose another place: %s.", cause);
    ms_notice_post(&(MsNotice){saved ? MS_NOTICE_DONE : MS_NOTICE_FAILURE,
                               saved ? "Exported the results" : "The export failed", detail},
                   FALSE);
}

static void on_file_chosen(GtkFileChooser *chooser, int response)
{
    g_autofree char *path = gtk_file_chooser_get_filename(chooser);
    if (response == GTK_RESPONSE_ACCEPT && path && results.table)
        export_to(path);
    g_object_unref(chooser);
}

static void export(const char *origin, G_GNUC_UNUSED const char *domain)
{
    GtkFileChooserNative *chooser =
        gtk_file_chooser_native_new("Export as .csv, .json, .jsonl or .md", ms_window_if_shown(),
                                    GTK_FILE_CHOOSER_ACTION_SAVE, "_Export", NULL);
    g_autofree char *name = g_strdelimit(g_strconcat(origin, ".csv", NULL), " /", '-');
    g_object_set(chooser, "modal", TRUE, "do-overwrite-confirmation", TRUE, NULL);
    gtk_file_chooser_set_current_name(GTK_FILE_CHOOSER(chooser), name);
    g_signal_connect(chooser, "response", G_CALLBACK(on_file_chosen), NULL);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(chooser));
}

static void clear(void)
{
    results.table = NULL;
    results.refused = FALSE;
    ms_empty(results.box);
}

static GtkWidget *replace_by_placeholder(const char *icon, const char *title, const char *detail)
{
    clear();
    GtkWidget *holder = ms_vbox_new(0);
    ms_add(results.box, ms_scroller_new(holder));
    GtkWidget *placeholder = ms_add_placeholder(holder, icon, title, detail);
    gtk_widget_show_all(results.box);
    return placeholder;
}

void ms_results_show_placeholder(const char *icon, const char *title, const char *detail)
{
    replace_by_placeholder(icon, title, detail);
}

void ms_results_show_invitation(void)
{
    replace_by_placeholder("media-playback-start-symbolic", "Ready to Run",
                           "Choose a command and press Run. Its results appear here.");
}

void ms_results_show_failure(const GError *error, const char *profile, const char *domain,
                             gboolean writes)
{
    MsNotice remedy = {.profile = profile, .domain = domain};
    g_autofree char *explanation = ms_failure_explain(error, writes, &remedy);
    g_autofree char *detail = ms_word_shorten(explanation, LONGEST_FAILURE);
    MsErrorCode code = ms_error_get_code(error);
    const char *title = code == MS_ERROR_UNPROVEN  ? "It May or May Not Have Happened"
                        : code == MS_ERROR_REFUSED ? "Not Allowed"
                        : code == MS_ERROR_LOGIN   ? "Login Needed"
                                                   : "The Command Failed";
    GtkWidget *placeholder = replace_by_placeholder("dialog-warning-symbolic", title, detail);
    results.refused = code == MS_ERROR_REFUSED;
    if (remedy.action)
        ms_add(placeholder, ms_styled(ms_button_new(remedy.button, remedy.action, profile, domain),
                                      "suggested-action"));
    gtk_widget_show_all(placeholder);
}

static void add_summary(const char *origin, guint count, gboolean wrote)
{
    g_autofree char *items = ms_word_count(count, "result");
    g_autofree char *summary = g_strdup_printf("%s: %s", origin, wrote ? "done" : items);
    GtkWidget *bar = ms_add(results.box, ms_styled(ms_styled(ms_hbox_new(1), "strip"), "bottom"));
    gtk_widget_set_hexpand(ms_add(bar, ms_line_new(summary, "dim-label")), TRUE);
    ms_add(bar, ms_button_new("_Copy", copy, NULL, NULL));
    ms_add(bar, ms_button_new("_Export…", export, origin, NULL));
}

static void add_remark(const char *remark)
{
    g_autofree char *sentence = ms_word_sentence(remark);
    g_autofree char *text = ms_word_shorten(sentence, LONGEST_REMARK);
    GtkWidget *bar = ms_add(results.box, ms_styled(ms_styled(ms_vbox_new(0), "strip"), "offer"));
    ms_add(bar, ms_text_new(text, NULL));
}

void ms_results_show(const char *origin, MsJson *result, const char *remark, gboolean wrote)
{
    g_autoptr(MsJson) given = result;
    g_autoptr(MsJson) rows = ms_json_type(result) == MS_JSON_OBJECT ? ms_json_build("[%p]", result)
                                                                    : g_steal_pointer(&given);
    guint count = ms_json_length(rows);
    if (count == 0) {
        replace_by_placeholder(wrote ? "object-select-symbolic" : "system-search-symbolic",
                               wrote ? "Done" : "No Results",
                               wrote ? origin : "The command ran, and found nothing.");
    } else {
        clear();
        results.table = ms_add(results.box, ms_table_new("Results", g_steal_pointer(&rows)));
        add_summary(origin, count, wrote);
    }
    if (remark)
        add_remark(remark);
    gtk_widget_show_all(results.box);
}

/* After a grant or a signature, a refusal may no longer be true. */
static void drop_refusal(G_GNUC_UNUSED gpointer data)
{
    if (results.refused)
        ms_results_show_invitation();
}

GtkWidget *ms_results_new(void)
{
    ms_state_observe(MS_TOPIC_GRANTS | MS_TOPIC_SITES, drop_refusal, NULL);
    results.box = ms_vbox_new(0);
    return results.box;
}
