#include "model/watch.h"

#include "base/file.h"
#include "model/source.h"
#include "model/state.h"
#include "os/process.h"
#include "os/system.h"
#include "store/home.h"

#include <gio/gio.h>

#define STORE_FILE "monosurf.db"
#define REGISTRIES_FILE "registries.json"
/* One change is a burst of writes. */
#define BURST_MILLISECONDS 20
#define TIDYING_SECONDS 1

#define STORE_TOPICS                                                                               \
    (MS_TOPIC_STORE | MS_TOPIC_PROFILES | MS_TOPIC_LOGINS | MS_TOPIC_GRANTS | MS_TOPIC_BRIDGE)
/* A write grant lapses when its plugin changes. */
#define PLUGIN_TOPICS (MS_TOPIC_PLUGINS | MS_TOPIC_SITES | MS_TOPIC_GRANTS)

static struct {
    MsTopics changed;
    GHashTable *browsers; /* the ids of the processes that are watched */
    guint expiry_timer;
    guint countdown_timer;
    guint tidying_timer;
    gint64 bridges_listed;
} watch;

static gboolean flush_changes(G_GNUC_UNUSED gpointer data)
{
    MsTopics changed = watch.changed;
    watch.changed = 0;
    ms_state_reload(changed);
    ms_state_announce(changed & ~MS_TOPIC_LISTINGS);
    return G_SOURCE_REMOVE;
}

static void note_change(MsTopics topics)
{
    if (!watch.changed && topics)
        g_timeout_add(BURST_MILLISECONDS, flush_changes, NULL);
    watch.changed |= topics;
}

static MsTopics topics_in_home(GFile *file)
{
    g_autofree char *name = g_file_get_basename(file);
    if (g_str_has_prefix(name, STORE_FILE))
        return STORE_TOPICS;
    /* A pulled plugin is trusted only as long as its registry is. */
    return g_str_equal(name, REGISTRIES_FILE) ? PLUGIN_TOPICS : MS_TOPIC_BRIDGE;
}

/* Readers open the store for writing too, so its being closed, a "hint", means nothing. */
static void on_file_event(G_GNUC_UNUSED GFileMonitor *monitor, GFile *file,
                          G_GNUC_UNUSED GFile *other, GFileMonitorEvent event, gpointer topics)
{
    if (event == G_FILE_MONITOR_EVENT_CHANGED || event == G_FILE_MONITOR_EVENT_CREATED ||
        event == G_FILE_MONITOR_EVENT_DELETED)
        note_change(topics ? GPOINTER_TO_UINT(topics) : topics_in_home(file));
}

/* GLib would poll for a folder that is missing. */
static gboolean watch_folder(const char *name, MsTopics topics, GError **error)
{
    g_autofree char *path = ms_home_path(name, NULL);
    g_autoptr(GFile) folder = g_file_new_for_path(path);
    GFileMonitor *monitor = ms_folder_ensure(path, error)
                                ? g_file_monitor_directory(folder, G_FILE_MONITOR_NONE, NULL, error)
                                : NULL;
    if (!monitor)
        return FALSE;
    g_file_monitor_set_rate_limit(monitor, BURST_MILLISECONDS);
    g_signal_connect(monitor, "changed", G_CALLBACK(on_file_event), GUINT_TO_POINTER(topics));
    return TRUE;
}

static gboolean on_browser_ended(gpointer data)
{
    g_autoptr(MsProcess) browser = data;
    g_hash_table_remove(watch.browsers, GINT_TO_POINTER(ms_process_id(browser)));
    note_change(MS_TOPIC_PROFILES);
    return G_SOURCE_REMOVE;
}

/* A launch is recorded in the store, but a crash is not. */
static void watch_browsers(G_GNUC_UNUSED gpointer data)
{
    ms_json_foreach(profile, ms_state_get(MS_TOPIC_PROFILES)) {
        int pid = (int)ms_json_get_number(profile, "pid", 0);
        if (!pid || g_hash_table_contains(watch.browsers, GINT_TO_POINTER(pid)))
            continue;
        MsProcess *browser = ms_process_find(pid);
        if (browser) {
            g_hash_table_add(watch.browsers, GINT_TO_POINTER(pid));
            ms_source_add(ms_process_source(browser), on_browser_ended, browser);
        } else {
            note_change(MS_TOPIC_PROFILES);
        }
    }
}

static gint64 next_expiry(MsTopics topic)
{
    gint64 soonest = G_MAXINT64;
    ms_json_foreach(row, ms_state_get(topic)) {
        const char *text = ms_json_get_string(row, "expires");
        g_autoptr(GDateTime) expires = text ? g_date_time_new_from_iso8601(text, NULL) : NULL;
        if (expires && (ms_row_has(row, "state", "active") || ms_row_has(row, "state", "applied") ||
                        ms_row_has(row, "state", "waiting")))
            soonest = MIN(soonest, g_date_time_to_unix(expires));
    }
    return soonest;
}

static void watch_expiries(gpointer data);

static gboolean on_expiry(G_GNUC_UNUSED gpointer data)
{
    watch.expiry_timer = 0;
    note_change(MS_TOPIC_LOGINS | MS_TOPIC_GRANTS);
    watch_expiries(NULL);
    return G_SOURCE_REMOVE;
}

static void watch_expiries(G_GNUC_UNUSED gpointer data)
{
    gint64 soonest = MIN(next_expiry(MS_TOPIC_LOGINS), next_expiry(MS_TOPIC_GRANTS));
    gint64 seconds = soonest - g_get_real_time() / G_USEC_PER_SEC;
    g_clear_handle_id(&watch.expiry_timer, g_source_remove);
    /* Times are listed in whole seconds, rounded down. */
    if (soonest < G_MAXINT64)
        watch.expiry_timer =
            g_timeout_add((CLAMP(seconds, 0, G_MAXINT / 1000 - 1) + 1) * 1000, on_expiry, NULL);
}

int ms_watch_seconds_left(const MsJson *bridge)
{
    int listed = (int)ms_json_get_number(bridge, "seconds_left", -1);
    int since = (int)((g_get_monotonic_time() - watch.bridges_listed) / G_USEC_PER_SEC);
    return listed < 0 ? -1 : MAX(listed - since, 0);
}

static gboolean count_down(G_GNUC_UNUSED gpointer data)
{
    ms_json_foreach(bridge, ms_state_bridges())
        if (ms_watch_seconds_left(bridge) == 0)
            note_change(MS_TOPIC_BRIDGE);
    ms_state_announce(MS_TOPIC_COUNTDOWN);
    return G_SOURCE_CONTINUE;
}

static void watch_bridges(G_GNUC_UNUSED gpointer data)
{
    watch.bridges_listed = g_get_monotonic_time();
    g_clear_handle_id(&watch.countdown_timer, g_source_remove);
    ms_json_foreach(bridge, ms_state_bridges())
        if (!watch.countdown_timer && ms_watch_seconds_left(bridge) >= 0)
            watch.countdown_timer = g_timeout_add(1000, count_down, NULL);
}

static gboolean tidy(G_GNUC_UNUSED gpointer data)
{
    watch.tidying_timer = 0;
    ms_system_release_memory();
    return G_SOURCE_REMOVE;
}

static void plan_tidying(G_GNUC_UNUSED gpointer data)
{
    g_clear_handle_id(&watch.tidying_timer, g_source_remove);
    watch.tidying_timer = g_timeout_add(TIDYING_SECONDS * 1000, tidy, NULL);
}

gboolean ms_watch_start(GError **error)
{
    watch.browsers = g_hash_table_new(NULL, NULL);
    ms_state_observe(MS_TOPIC_PROFILES, watch_browsers, NULL);
    ms_state_observe(MS_TOPIC_LOGINS | MS_TOPIC_GRANTS, watch_expiries, NULL);
    ms_state_observe(MS_TOPIC_BRIDGE, watch_bridges, NULL);
    ms_state_observe(MS_TOPIC_LISTINGS | MS_TOPIC_TASKS, plan_tidying, NULL);
    gboolean watching = watch_folder(NULL, 0, error) && watch_folder("sites", PLUGIN_TOPICS, error);
    ms_state_reload(MS_TOPIC_LISTINGS);
    return watching;
}
