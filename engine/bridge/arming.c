/* The store holds the facts. A connection to a bridge's socket carries no data: it proves that the
 * command is alive, and wakes it. */
#include "bridge/arming.h"

#include "base/error.h"
#include "base/file.h"
#include "bridge/import.h"
#include "os/socket.h"
#include "store/columns.h"
#include "store/home.h"

#define SOCKETS "armed"

struct MsBridge {
    MsStore *store;
    gint64 id;
    MsListener *listener;
    MsDeadline deadline;
    gint64 last_report;
};

static gint64 id_of(const MsJson *row)
{
    return (gint64)ms_json_get_number(row, "id", 0);
}

static char *socket_path(gint64 id)
{
    g_autofree char *name = g_strdup_printf("%" G_GINT64_FORMAT, id);
    return ms_home_path(SOCKETS, name, NULL);
}

static gboolean knock(gint64 id)
{
    g_autofree char *path = socket_path(id);
    g_autoptr(MsStream) stream = ms_socket_connect(path);
    return stream != NULL;
}

void ms_bridge_wake_all(void)
{
    g_autofree char *folder = ms_home_path(SOCKETS, NULL);
    g_auto(GStrv) names = ms_folder_list(folder);
    for (char **name = names; *name; name++)
        knock(g_ascii_strtoll(*name, NULL, 10));
}

static gboolean delete_row(MsStore *store, gint64 id, GError **error)
{
    return ms_store_run(store, error, "DELETE FROM bridges WHERE id = ?", "l", id);
}

/* Clears up after commands that were killed. */
static gboolean sweep(MsStore *store, GError **error)
{
    g_autoptr(MsJson) rows = ms_store_query(store, error, "SELECT id FROM bridges", "");
    ms_json_foreach(row, rows) {
        g_autofree char *path = socket_path(id_of(row));
        if (!knock(id_of(row)) &&
            !(ms_file_remove(path, error) && delete_row(store, id_of(row), error)))
            return FALSE;
    }
    return rows != NULL;
}

static gboolean open_bridge(MsBridge *bridge, const MsProfile *profile, const char *domain,
                            double seconds, GError **error)
{
    g_autoptr(MsJson) rows =
        ms_store_query(bridge->store, error,
                       "INSERT INTO bridges (profile_id, domain, expires)"
                       " VALUES (?1, ?2, iif(?3, " MS_SQL_NOW " + ?4 / 1000.0, NULL)) RETURNING id",
                       "lsil", profile->id, domain, seconds > 0, (gint64)(seconds * 1000));
    g_autofree char *folder = ms_home_path(SOCKETS, NULL);
    if (!rows || !ms_folder_ensure(folder, error))
        return FALSE;
    bridge->id = id_of(ms_json_first(rows));
    g_autofree char *path = socket_path(bridge->id);
    bridge->listener = ms_listener_new(path, error);
    return bridge->listener != NULL;
}

MsBridge *ms_bridge_arm(MsStore *store, const MsProfile *profile, const char *domain,
                        double seconds, GError **error)
{
    MsBridge bridge = {.store = store};
    /* One transaction, so that no sweep sees the row before its socket. */
    gboolean opened = ms_store_begin(store, error) && sweep(store, error) &&
                      open_bridge(&bridge, profile, domain, seconds, error);
    if (!ms_store_end(store, opened, error)) {
        g_clear_pointer(&bridge.listener, ms_listener_free);
        return NULL;
    }
    bridge.deadline = seconds > 0 ? ms_deadline_in(seconds) : MS_NO_DEADLINE;
    return g_memdup2(&bridge, sizeof bridge);
}

void ms_bridge_free(MsBridge *bridge)
{
    /* Closing the socket is what disarms it, so a row that stays does no harm. */
    delete_row(bridge->store, bridge->id, NULL);
    ms_listener_free(bridge->listener);
    g_free(bridge);
}

static MsJson *unpack_report(const char *text, GError **error)
{
    g_autoptr(MsJson) report = ms_json_parse(text, -1, MS_JSON_STRICT, error);
    const char *message = ms_json_get_string(report, "message");
    if (!message)
        return g_steal_pointer(&report);
    ms_error_set(error, MS_ERROR_LOGIN, "signed_out", "%s", message);
    ms_error_set_hint(error, "%s", ms_json_get_string(report, "hint"));
    return NULL;
}

/* The bridge's row with its next unread report, if any. Takes the write lock, so that a Sync which
 * is being stored at the deadline is not missed. */
static MsJson *query_news(MsBridge *bridge, GError **error)
{
    g_autoptr(MsJson) rows = NULL;
    if (ms_store_begin(bridge->store, error))
        rows = ms_store_query(bridge->store, error,
                              "SELECT r.id, report FROM bridges b LEFT JOIN bridge_reports r"
                              " ON bridge_id = b.id AND r.id > ? WHERE b.id = ? ORDER BY r.id",
                              "ll", bridge->last_report, bridge->id);
    return ms_store_end(bridge->store, rows != NULL, error) ? g_steal_pointer(&rows) : NULL;
}

MsJson *ms_bridge_await(MsBridge *bridge, MsCancel *cancel, GError **error)
{
    g_autoptr(GError) ending = NULL;
    for (;;) {
        g_autoptr(MsJson) rows = query_news(bridge, error);
        if (!rows)
            return NULL;
        const MsJson *news = ms_json_first(rows);
        if (ms_json_get_string(news, "report")) {
            bridge->last_report = id_of(news);
            return unpack_report(ms_json_get_string(news, "report"), error);
        }
        if (!news && !ending)
            ms_error_set(&ending, MS_ERROR_FAILED, "disarmed",
                         "another command has disarmed the bridge");
        if (ending) {
            g_propagate_error(error, g_steal_pointer(&ending));
            return NULL;
        }
        GPollFD door = ms_listener_source(bridge->listener);
        ms_wait(&door, 1, cancel, bridge->deadline, &ending);
        MsStream *visitor = ms_listener_accept(bridge->listener);
        g_clear_pointer(&visitor, ms_stream_free);
    }
}

MsJson *ms_bridge_list(MsStore *store, GError **error)
{
    g_autoptr(MsJson) rows = ms_store_query(
        store, error,
        "SELECT b.id, name AS profile, domain, round(expires - " MS_SQL_NOW ") AS seconds_left"
        " FROM bridges b JOIN profiles p ON p.id = profile_id WHERE expires IS NULL OR"
        " (expires > " MS_SQL_NOW " AND b.id NOT IN (SELECT bridge_id FROM bridge_reports))"
        " ORDER BY b.id DESC",
        "");
    MsJson *armed = rows ? ms_json_new_array() : NULL;
    ms_json_foreach(row, rows)
        if (knock(id_of(row)))
            ms_json_append(armed, ms_json_copy(row));
    return armed;
}

static MsProfile *find_armed_profile(MsStore *store, gint64 id, GError **error)
{
    g_autoptr(MsJson) armed = ms_bridge_list(store, error);
    ms_json_foreach(row, armed)
        if (id_of(row) == id)
            return ms_profile_find(store, ms_json_get_string(row, "profile"), error);
    if (armed)
        ms_error_set(error, MS_ERROR_REFUSED, "not_armed", "the bridge is no longer armed");
    return NULL;
}

/* A Sync that brought no login is news too. Any other failure leaves the bridge as it was. */
static gboolean file_report(MsStore *store, gint64 id, const MsJson *stored, const GError *failure,
                            GError **error)
{
    g_autoptr(MsJson) refusal = NULL;
    if (failure && ms_error_is(failure, "signed_out"))
        refusal =
            ms_json_build("{'message':%s,'hint':%s}", failure->message, ms_error_get_hint(failure));
    if (!stored && !refusal)
        return FALSE;
    g_autofree char *report = ms_json_print(stored ? stored : refusal, MS_JSON_COMPACT);
    return ms_store_run(store, error,
                        "INSERT INTO bridge_reports (bridge_id, report) VALUES (?, ?)", "ls", id,
                        report);
}

MsJson *ms_bridge_deliver(MsStore *store, gint64 id, const MsScope *scope, GPtrArray *cookies,
                          GError **error)
{
    if (!ms_store_begin(store, error))
        return NULL;
    GError *failure = NULL;
    g_autoptr(MsProfile) profile = find_armed_profile(store, id, &failure);
    g_autoptr(MsJson) stored =
        profile ? ms_import(store, profile, scope, cookies, MS_IMPORT_SYNC, &failure) : NULL;

    GError **first_error = failure ? NULL : error;
    gboolean filed =
        ms_store_end(store, file_report(store, id, stored, failure, first_error), first_error);
    if (filed)
        knock(id);
    if (failure)
        g_propagate_error(error, failure);
    return filed ? g_steal_pointer(&stored) : NULL;
}

gboolean ms_bridge_disarm(MsStore *store, const MsProfile *profile, const char *domain,
                          GError **error)
{
    return ms_store_run(store, error,
                        "DELETE FROM bridges WHERE ?1 IN (0, profile_id)"
                        " AND (?2 IS NULL OR domain = ?2)",
                        "ls", profile ? profile->id : (gint64)0, domain);
}
