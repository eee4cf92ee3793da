#include "menu.h"

#include "actions.h"
#include "base/text.h"
#include "dialog/dialogs.h"
#include "model/task.h"
#include "window/widgets.h"
#include "window/window.h"
#include "wording.h"

#define MOST_SITES 15
#define LONGEST_LABEL 80
#define LONGEST_NAME 28

/* An item is {label, action, profile, domain}, or {label, items}, or {} for a separator. The menu
 * is planned as data first, so that one which is open is rebuilt only if it has really changed. */
static struct {
    GtkWidget *widget;
    MsJson *plan;
    GPtrArray *actions; /* an item's `action` is an index into this */
    GtkWidget *countdown;
} menu;

static MsJson *add(MsJson *items, MsTrayAction *action, const char *profile, const char *domain,
                   const char *format, ...) G_GNUC_PRINTF(5, 6);

static MsJson *add(MsJson *items, MsTrayAction *action, const char *profile, const char *domain,
                   const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_autofree char *label = g_strdup_vprintf(format, values);
    va_end(values);
    guint index = menu.actions->len;
    if (!g_ptr_array_find(menu.actions, (gpointer)action, &index))
        g_ptr_array_add(menu.actions, (gpointer)action);
    MsJson *item = ms_json_build("{'label':%s,'action':%d,'profile':%s,'domain':%s}", label,
                                 (int)index, profile, domain);
    ms_json_append(items, item);
    return item;
}

static MsJson *submenu_of(MsJson *item)
{
    ms_json_set(item, "items", ms_json_new_array());
    return ms_json_get(item, "items");
}

static void separate(MsJson *items)
{
    if (ms_json_first(items))
        ms_json_append(items, ms_json_new_object());
}

static void plan_pending(MsJson *items)
{
    for (const GList *link = ms_notices(); link; link = link->next) {
        const MsNotice *notice = link->data;
        gboolean direct = notice->kind == MS_NOTICE_OFFER && notice->is_settled;
        if (notice->kind != MS_NOTICE_DONE)
            add(items, direct ? ms_notice_follow : ms_window_show, notice->title, NULL, "%s…",
                notice->title);
    }
    g_autoptr(GList) tasks = ms_tasks_listed();
    for (GList *link = tasks; link; link = link->next) {
        const MsTask *task = link->data;
        if (ms_job_awaits_person(task->job))
            add(items, ms_task_go_on, task->title, NULL, "Done: %s", task->title);
        add(items, ms_task_cancel, task->title, NULL, "Cancel: %s", task->title);
    }
}

static void plan_profiles(MsJson *items)
{
    ms_json_foreach(profile, ms_state_get(MS_TOPIC_PROFILES)) {
        const char *name = ms_json_get_string(profile, "name");
        gboolean running = ms_json_get_boolean(profile, "running");
        gboolean is_default = ms_json_get_boolean(profile, "default");
        g_autofree char *short_name = ms_word_shorten(name, LONGEST_NAME);
        MsJson *choices =
            submenu_of(add(items, NULL, NULL, NULL, "%s%s — %s", short_name,
                           is_default ? " (default)" : "", running ? "running" : "stopped"));
        add(choices, running ? ms_tray_stop : ms_tray_start, name, NULL,
            running ? "Stop" : "Start");
        if (!running && !ms_json_get_boolean(profile, "headed"))
            add(choices, ms_tray_start_visible, name, NULL, "Start with a Window");
        if (!is_default)
            add(choices, ms_tray_make_default, name, NULL, "Make Default");
        add(choices, ms_dialog_profile_settings, name, NULL, "Settings…");
    }
    if (!ms_json_first(ms_state_get(MS_TOPIC_PROFILES)))
        add(items, ms_dialog_new_profile, NULL, NULL, "New Profile…");
}

/* Where not all fit, the sites that the person uses come first. */
static void plan_sites(MsJson *items)
{
    static const MsTopics sources[] = {MS_TOPIC_LOGINS, MS_TOPIC_GRANTS, MS_TOPIC_SITES};
    g_autoptr(GPtrArray) domains = g_ptr_array_new();
    for (gsize i = 0; i < G_N_ELEMENTS(sources); i++) {
        ms_json_foreach(row, ms_state_get(sources[i])) {
            const char *domain = ms_json_get_string(row, "domain");
            if (domains->len < MOST_SITES &&
                !g_ptr_array_find_with_equal_func(domains, domain, g_str_equal, NULL))
                g_ptr_array_add(domains, (gpointer)domain);
        }
    }
    g_ptr_array_sort(domains, ms_text_compare_indirect);
    for (guint i = 0; i < domains->len; i++)
        add(items, ms_tray_log_in, NULL, domains->pdata[i], "%s", (char *)domains->pdata[i]);
    separate(items);
    add(items, ms_dialog_log_in, NULL, NULL, "Other Site…");
}

static MsJson *plan(void)
{
    MsJson *items = ms_json_new_array();
    plan_pending(items);
    separate(items);
    plan_profiles(items);
    separate(items);
    plan_sites(submenu_of(add(items, NULL, NULL, NULL, "Log In")));
    if (ms_json_first(ms_state_bridges()))
        add(items, ms_tray_stop_sync, NULL, NULL, "Stop Sync");
    else
        add(items, ms_tray_sync, NULL, NULL, "Sync from Browser");
    separate(items);
    add(items, ms_window_show, NULL, NULL, "Open MonoSurf");
    add(items, ms_tray_quit, NULL, NULL, "Quit");
    return items;
}

static GtkWidget *new_item(const char *label)
{
    g_autofree char *short_label = ms_word_shorten(label, LONGEST_LABEL);
    return gtk_menu_item_new_with_label(short_label);
}

static void build(GtkWidget *shell, const MsJson *items)
{
    ms_json_foreach(item, items) {
        const char *label = ms_json_get_string(item, "label");
        GtkWidget *widget = label ? new_item(label) : gtk_separator_menu_item_new();
        MsTrayAction *action =
            label ? (MsTrayAction *)menu.actions->pdata[(int)ms_json_get_number(item, "action", 0)]
                  : NULL;
        if (ms_json_get(item, "items")) {
            GtkWidget *submenu = gtk_menu_new();
            build(submenu, ms_json_get(item, "items"));
            gtk_menu_item_set_submenu(GTK_MENU_ITEM(widget), submenu);
        } else if (action) {
            ms_bind(widget, "activate", action, ms_json_get_string(item, "profile"),
                    ms_json_get_string(item, "domain"));
        }
        if (action == ms_tray_stop_sync)
            menu.countdown = widget;
        gtk_widget_show_all(widget);
        gtk_menu_shell_append(GTK_MENU_SHELL(shell), widget);
    }
}

static void show_countdown(G_GNUC_UNUSED gpointer data)
{
    if (!menu.countdown)
        return;
    g_autofree char *left = ms_word_time_left(ms_json_first(ms_state_bridges()));
    g_autofree char *label = g_strdup_printf("Stop Waiting for Sync (%s)", left);
    gtk_menu_item_set_label(GTK_MENU_ITEM(menu.countdown), label);
}

static void refresh(G_GNUC_UNUSED gpointer data)
{
    g_autoptr(MsJson) before = menu.plan;
    menu.plan = plan();
    if (!ms_json_equal(before, menu.plan)) {
        menu.countdown = NULL;
        ms_empty(menu.widget);
        build(menu.widget, menu.plan);
    }
    show_countdown(NULL);
}

GtkMenu *ms_menu_new(void)
{
    menu.widget = gtk_menu_new();
    menu.actions = g_ptr_array_new();
    ms_state_observe(MS_TOPIC_LISTINGS | MS_TOPIC_NOTICES | MS_TOPIC_TASKS, refresh, NULL);
    ms_state_observe(MS_TOPIC_COUNTDOWN, show_countdown, NULL);
    refresh(NULL);
    return GTK_MENU(menu.widget);
}
