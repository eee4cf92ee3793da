#include "base/text.h"
#include "dialog/dialog.h"
#include "dialog/dialogs.h"
#include "plugin/review-text.h"
#include "wording.h"

#define TEXT_WIDTH 620
#define TEXT_HEIGHT 260

static struct {
    char *domain;
    char *checksum; /* of what is shown, which is all that may be signed */
    GtkWidget *content;
} review;

static void sign(void)
{
    ms_dialog_submit(
        ms_job_words("sites sign", "domain", review.domain, "checksum", review.checksum, NULL));
}

static void add_list(GtkWidget *fields, const char *label, const MsJson *texts)
{
    g_autofree char *list = ms_word_list(texts, ", ");
    ms_add_field(fields, label, ms_text_new(*list ? list : "None", NULL));
}

static void add_listing(GtkWidget *tabs, const char *title, const char *text)
{
    GtkWidget *view = gtk_widget_new(GTK_TYPE_TEXT_VIEW, "editable", FALSE, "monospace", TRUE,
                                     "accepts-tab", FALSE, "wrap-mode", GTK_WRAP_WORD_CHAR,
                                     "left-margin", MS_SPACE, "right-margin", MS_SPACE,
                                     "top-margin", MS_SPACE, "pixels-below-lines", 2, NULL);
    gtk_text_buffer_set_text(gtk_text_view_get_buffer(GTK_TEXT_VIEW(view)), text, -1);
    gtk_notebook_append_page(GTK_NOTEBOOK(tabs), ms_scroller_new(ms_named(view, "%s", title)),
                             gtk_label_new(title));
}

static void show(const MsJson *result)
{
    const MsJson *plugin = ms_json_first(result);
    if (!plugin) {
        ms_add(review.content, ms_text_new("It is already signed, and has not changed.", NULL));
        ms_dialog_show(FALSE);
        return;
    }
    ms_text_assign(&review.checksum, ms_json_get_string(plugin, "checksum"));
    GtkWidget *fields = ms_add(review.content, ms_form_new());
    add_list(fields, "Reaches", ms_json_get(plugin, "origins"));
    add_list(fields, "Commands", ms_json_get(plugin, "commands"));
    add_list(fields, "Writes", ms_json_get(plugin, "writes"));

    GtkWidget *tabs = ms_add(review.content, ms_named(gtk_notebook_new(), "What to review"));
    gtk_widget_set_size_request(tabs, TEXT_WIDTH, TEXT_HEIGHT);
    g_autoptr(GString) changes = g_string_new(NULL);
    g_autoptr(GString) document = g_string_new(NULL);
    ms_review_append_changes(changes, plugin);
    ms_review_append_document(document, ms_json_get(plugin, "document"));
    if (changes->len > 0)
        add_listing(tabs, "Changes", g_strchomp(changes->str));
    add_listing(tabs, "Whole Plugin", g_strchomp(document->str));
    ms_dialog_set_acceptable(TRUE);
    ms_dialog_show(FALSE);
}

void ms_dialog_review(G_GNUC_UNUSED const char *profile, const char *domain)
{
    ms_text_assign(&review.domain, domain);
    g_autofree char *title = g_strconcat("Review ", domain, NULL);
    review.content = ms_dialog_begin(title, "_Sign", sign);
    ms_add(
        review.content,
        ms_text_new("A plugin runs inside your login. Sign it only if you trust all of it.", NULL));
    ms_dialog_set_acceptable(FALSE);
    ms_dialog_load(ms_job_words("sites sign", "domain", domain, "dry-run", "true", NULL), show);
}
