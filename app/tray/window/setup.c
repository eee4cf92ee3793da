#include "actions.h"
#include "failure.h"
#include "os/autostart.h"
#include "os/system.h"
#include "window/pages.h"
#include "window/widgets.h"
#include "wording.h"

/* With many plugins or profiles the rest are counted. */
#define MOST_CHECKS 40

static struct {
    GtkWidget *checks;
    MsJson *findings;
} page;

static void copy_text(const char *text, G_GNUC_UNUSED const char *domain)
{
    gtk_clipboard_set_text(gtk_clipboard_get(GDK_SELECTION_CLIPBOARD), text, -1);
    ms_notice_post(&(MsNotice){MS_NOTICE_DONE, "Copied", text}, FALSE);
}

static char *describe_browsers(const MsJson *status)
{
    g_autoptr(MsJson) names = ms_json_new_array();
    ms_json_foreach(browser, ms_json_get(status, "browsers"))
        if (ms_json_get_boolean(browser, "registered"))
            ms_json_append(names, ms_json_copy(ms_json_get(browser, "browser")));
    g_autofree char *list = ms_word_list(names, ", ");
    return *list ? g_strconcat("Connected to ", list, NULL)
                 : g_strdup("No browser is connected. Open yours once, and reinstall.");
}

void ms_setup_fill_extension(GtkWidget *card)
{
    const MsJson *status = ms_state_get(MS_TOPIC_BRIDGE);
    if (!ms_json_get_boolean(status, "installed")) {
        ms_add(ms_add_row(card, "Install the bridge",
                          "It lets the extension hand a login over from your everyday browser."),
               ms_button_new("_Install", ms_tray_install_bridge, NULL, NULL));
        return;
    }
    g_autofree char *browsers = describe_browsers(status);
    ms_add(ms_add_row(card, "The bridge is installed", browsers),
           ms_button_new("Re_install", ms_tray_install_bridge, NULL, NULL));
    ms_add(ms_add_row(card, "Open chrome://extensions, and turn on Developer mode", NULL),
           ms_icon_button_new("edit-copy-symbolic", "Copy the Address", copy_text,
                              "chrome://extensions"));
    const char *folder = ms_json_get_string(status, "extension");
    ms_add(ms_add_row(card, "Choose “Load unpacked”, and pick this folder", folder),
           ms_icon_button_new("edit-copy-symbolic", "Copy the Folder’s Path", copy_text, folder));
}

static void add_finding(GtkWidget *card, const MsJson *finding)
{
    gboolean ok = ms_json_get_boolean(finding, "ok");
    const char *fix = ms_json_get_string(finding, "fix");
    g_autofree char *title = g_strdup(ms_json_get_string(finding, "check"));
    const char *seen = ms_json_get_string(finding, "detail");
    g_autofree char *cause = ok ? g_strdup(seen) : ms_word_sentence(seen);
    g_autofree char *advice = fix ? ms_word_sentence(fix) : NULL;
    g_autofree char *detail = g_strjoin("\n", cause, advice, NULL);
    title[0] = g_ascii_toupper(title[0]);
    GtkWidget *mark = gtk_image_new_from_icon_name(
        ok ? "object-select-symbolic" : "dialog-warning-symbolic", GTK_ICON_SIZE_BUTTON);
    ms_add(ms_add_row(card, title, detail),
           ms_named(ms_styled(mark, ok ? "passed" : "problem"), ok ? "Passed" : "Failed"));
}

static void fill_checks(GtkWidget *card)
{
    guint count = 0;
    for (int ok = FALSE; ok <= TRUE; ok++)
        ms_json_foreach(finding, page.findings)
            if (ms_json_get_boolean(finding, "ok") == ok && count++ < MOST_CHECKS)
                add_finding(card, finding);
    g_autofree char *rest = g_strdup_printf("And %u more", count - MOST_CHECKS);
    if (count > MOST_CHECKS)
        ms_add_row(card, rest, NULL);
    if (count == 0)
        ms_add_row(card, "Not run yet",
                   "They try the folders, browser, keyring, bridge and plugins.");
}

static void on_checked(const MsTask *task)
{
    ms_json_free(page.findings);
    page.findings = ms_job_take_result(task->job);
    ms_refill(page.checks, fill_checks);
    if (!page.findings)
        ms_failure_report(task);
}

static void run_checks(G_GNUC_UNUSED const char *profile, G_GNUC_UNUSED const char *domain)
{
    ms_task_start(&(MsTask){"Running the checks", .ended = on_checked},
                  ms_job_words("doctor", NULL), NULL);
}

static void show_autostart(GtkSwitch *toggle)
{
    gtk_switch_set_active(toggle, ms_autostart_is_enabled());
}

static void on_autostart_switched(GtkSwitch *toggle)
{
    gboolean wanted = gtk_switch_get_active(toggle);
    g_autofree char *program = ms_system_program_path("monosurf-tray");
    g_autoptr(GError) error = NULL;
    if (wanted == ms_autostart_is_enabled() ||
        (wanted ? ms_autostart_enable((const char *[]){program, "--at-login", NULL}, &error)
                : ms_autostart_disable(&error)))
        return;
    g_autofree char *detail =
        g_strdup_printf("Check the folder’s permissions: %s.", error->message);
    ms_notice_post(&(MsNotice){MS_NOTICE_FAILURE, "Start at login could not be changed", detail},
                   FALSE);
    show_autostart(toggle);
}

/* A browser's folder, where it is connected, is not watched. */
static void reload_bridge(void)
{
    ms_state_reload(MS_TOPIC_BRIDGE);
}

GtkWidget *ms_setup_page_new(void)
{
    GtkWidget *column = NULL;
    GtkWidget *scroller = ms_column_page_new(&column);
    ms_add_heading(column, "Browser Extension");
    ms_follow_by_refilling(ms_add_card(column), MS_TOPIC_BRIDGE, ms_setup_fill_extension);
    g_signal_connect(scroller, "map", reload_bridge, NULL);

    ms_add_heading(column, "Desktop");
    GtkWidget *toggle = gtk_widget_new(GTK_TYPE_SWITCH, "valign", GTK_ALIGN_CENTER, NULL);
    ms_add(ms_add_row(ms_add_card(column), "Start at login", "Keep MonoSurf’s icon in the panel."),
           ms_named(toggle, "Start at login"));
    g_signal_connect(toggle, "map", G_CALLBACK(show_autostart), NULL);
    g_signal_connect(toggle, "notify::active", G_CALLBACK(on_autostart_switched), NULL);

    ms_add(ms_add_heading(column, "Checks"), ms_button_new("Run _Checks", run_checks, NULL, NULL));
    page.checks = ms_add_card(column);
    fill_checks(page.checks);
    return scroller;
}
