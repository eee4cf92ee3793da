#include "store/store.h"

#include "base/error.h"
#include "base/file.h"
#include "base/resource.h"
#include "os/library.h"
#include "store/home.h"

#include <sqlite3.h>

#define FILE_NAME "monosurf.db"
#define MIGRATIONS "engine/store/migrations/"
#define BUSY_MILLISECONDS 30000
/* The rollback journal stays: most commands only read, and in WAL mode even those write. With it,
 * only EXTRA keeps a power cut from undoing the last commit, which may have revoked a grant. */
#define SETTINGS "PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; PRAGMA synchronous = EXTRA"

#define FUNCTIONS(X)                                                                               \
    X(sqlite3_bind_blob64)                                                                         \
    X(sqlite3_bind_int64)                                                                          \
    X(sqlite3_bind_text)                                                                           \
    X(sqlite3_busy_timeout)                                                                        \
    X(sqlite3_close)                                                                               \
    X(sqlite3_column_blob)                                                                         \
    X(sqlite3_column_bytes)                                                                        \
    X(sqlite3_column_count)                                                                        \
    X(sqlite3_column_double)                                                                       \
    X(sqlite3_column_name)                                                                         \
    X(sqlite3_column_text)                                                                         \
    X(sqlite3_column_type)                                                                         \
    X(sqlite3_errcode)                                                                             \
    X(sqlite3_errmsg)                                                                              \
    X(sqlite3_exec)                                                                                \
    X(sqlite3_finalize)                                                                            \
    X(sqlite3_open_v2)                                                                             \
    X(sqlite3_prepare_v2)                                                                          \
    X(sqlite3_step)                                                                                \
    X(sqlite3_system_errno)
MS_LAZY_LIBRARY(sqlite, MS_LIBRARY_SQLITE, FUNCTIONS)

struct MsStore {
    sqlite3 *database;
    char *path;
    gboolean has_profiles; /* it is the data folder's store */
};

static gboolean fail_damaged(const MsStore *store, const char *cause, GError **error)
{
    ms_error_set(error, MS_ERROR_FAILED, "damaged_store", "the store %s is damaged: %s",
                 store->path, cause);
    if (store->has_profiles)
        return ms_hint(error, "Restore it from a backup; MonoSurf has not changed it. To start "
                              "afresh, run `monosurf stop --profile NAME` for each folder in "
                              "`profiles` beside it, then move away both the store and `profiles`");
    return ms_hint(error, "Restore it from a backup, or move it away to start afresh; MonoSurf "
                          "has not changed it");
}

static gboolean fail(const MsStore *store, GError **error)
{
    int code = sqlite.sqlite3_errcode(store->database);
    const char *cause = sqlite.sqlite3_errmsg(store->database);
    if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB)
        return fail_damaged(store, cause, error);
    /* SQLite's own words for these do not say what to mend. */
    int system_code = sqlite.sqlite3_system_errno(store->database);
    if (system_code && (code == SQLITE_IOERR || code == SQLITE_CANTOPEN))
        cause = g_strerror(system_code);
    return ms_fail(error, MS_ERROR_FAILED, code == SQLITE_CONSTRAINT ? "conflict" : "store",
                   "cannot use the store %s: %s", store->path, cause);
}

static gboolean execute(MsStore *store, const char *script, GError **error)
{
    return sqlite.sqlite3_exec(store->database, script, NULL, NULL, NULL) == SQLITE_OK ||
           fail(store, error);
}

/* One that fails, as too long a value does, would leave NULL in its place. */
static gboolean bind_values(sqlite3_stmt *statement, const char *types, va_list values)
{
    int status = SQLITE_OK;
    for (int i = 0; types[i] && status == SQLITE_OK; i++) {
        if (types[i] == 's') {
            const char *text = va_arg(values, const char *);
            status = sqlite.sqlite3_bind_text(statement, i + 1, text, -1, SQLITE_STATIC);
        } else if (types[i] == 'b') {
            GBytes *bytes = va_arg(values, GBytes *);
            gsize size = 0;
            gconstpointer data = bytes ? g_bytes_get_data(bytes, &size) : NULL;
            status = sqlite.sqlite3_bind_blob64(statement, i + 1, data, size, SQLITE_STATIC);
        } else {
            gint64 number = types[i] == 'i' ? va_arg(values, int) : va_arg(values, gint64);
            status = sqlite.sqlite3_bind_int64(statement, i + 1, number);
        }
    }
    return status == SQLITE_OK;
}

static MsJson *read_column(sqlite3_stmt *statement, int column)
{
    int type = sqlite.sqlite3_column_type(statement, column);
    if (type == SQLITE_INTEGER || type == SQLITE_FLOAT)
        return ms_json_new_number(sqlite.sqlite3_column_double(statement, column));
    if (type != SQLITE_BLOB)
        return ms_json_new_string((const char *)sqlite.sqlite3_column_text(statement, column));
    const guchar *blob = sqlite.sqlite3_column_blob(statement, column);
    g_autofree char *encoded =
        g_base64_encode(blob, sqlite.sqlite3_column_bytes(statement, column));
    return ms_json_new_string(encoded);
}

static MsJson *query(MsStore *store, const char *sql, const char *types, va_list values,
                     GError **error)
{
    sqlite3_stmt *statement = NULL;
    if (sqlite.sqlite3_prepare_v2(store->database, sql, -1, &statement, NULL) != SQLITE_OK ||
        !bind_values(statement, types, values)) {
        fail(store, error);
        sqlite.sqlite3_finalize(statement);
        return NULL;
    }

    g_autoptr(MsJson) rows = ms_json_new_array();
    int status = SQLITE_OK;
    while ((status = sqlite.sqlite3_step(statement)) == SQLITE_ROW) {
        MsJson *row = ms_json_new_object();
        for (int i = 0; i < sqlite.sqlite3_column_count(statement); i++)
            ms_json_set(row, sqlite.sqlite3_column_name(statement, i), read_column(statement, i));
        ms_json_append(rows, row);
    }
    gboolean done = status == SQLITE_DONE || fail(store, error);
    sqlite.sqlite3_finalize(statement);
    return done ? g_steal_pointer(&rows) : NULL;
}

MsJson *ms_store_query(MsStore *store, GError **error, const char *sql, const char *types, ...)
{
    va_list values;
    va_start(values, types);
    MsJson *rows = query(store, sql, types, values, error);
    va_end(values);
    return rows;
}

gboolean ms_store_run(MsStore *store, GError **error, const char *sql, const char *types, ...)
{
    va_list values;
    va_start(values, types);
    g_autoptr(MsJson) rows = query(store, sql, types, values, error);
    va_end(values);
    return rows != NULL;
}

gboolean ms_store_begin(MsStore *store, GError **error)
{
    return execute(store, "BEGIN IMMEDIATE", error);
}

gboolean ms_store_end(MsStore *store, gboolean succeeded, GError **error)
{
    if (succeeded && execute(store, "COMMIT", error))
        return TRUE;
    execute(store, "ROLLBACK", NULL);
    return FALSE;
}

gboolean ms_store_check(MsStore *store, GError **error)
{
    g_autoptr(MsJson) rows = ms_store_query(store, error, "PRAGMA quick_check(1)", "");
    const char *verdict = ms_json_get_string(ms_json_first(rows), "quick_check");
    return rows && (g_strcmp0(verdict, "ok") == 0 || fail_damaged(store, verdict, error));
}

/* The schema's version is the number of migrations applied. */
static gboolean read_version(MsStore *store, guint newest, guint *version, GError **error)
{
    g_autoptr(MsJson) rows = ms_store_query(store, error, "PRAGMA user_version", "");
    if (!rows)
        return FALSE;
    *version = (guint)(int)ms_json_get_number(ms_json_first(rows), "user_version", 0);
    if (*version <= newest)
        return TRUE;
    ms_error_set(error, MS_ERROR_FAILED, "newer_store",
                 "the store %s is from a newer MonoSurf (format %u; this one reads up to %u)",
                 store->path, *version, newest);
    return ms_hint(error, "Upgrade MonoSurf; the store has not been changed");
}

/* A profile's folder is made only after the schema is committed. So a store that is missing or
 * blank after one was seen has been lost, and is not just being created. */
static gboolean find_profile_folder(void)
{
    g_autofree char *profiles = ms_home_path("profiles", NULL);
    g_auto(GStrv) names = ms_folder_list(profiles);
    for (char **name = names; *name; name++) {
        g_autofree char *path = g_build_filename(profiles, *name, NULL);
        if (g_file_test(path, G_FILE_TEST_IS_DIR))
            return TRUE;
    }
    return FALSE;
}

static gboolean check_not_emptied(MsStore *store, guint newest, GError **error)
{
    guint version = 0;
    return !store->has_profiles || !find_profile_folder() ||
           (read_version(store, newest, &version, error) &&
            (version > 0 || fail_damaged(store, "it is empty, but profiles have folders", error)));
}

static gboolean migrate(MsStore *store, const char *migrations, GError **error)
{
    g_autoptr(GPtrArray) scripts = g_ptr_array_new();
    for (const MsResource *resource = ms_resources; resource->path; resource++)
        if (g_str_has_prefix(resource->path, migrations))
            g_ptr_array_add(scripts, (gpointer)resource->text);

    guint version = 0;
    if (!read_version(store, scripts->len, &version, error))
        return FALSE;
    if (version == scripts->len)
        return TRUE;
    if (!check_not_emptied(store, scripts->len, error))
        return FALSE;

    /* Another process may have migrated while this one waited for the lock. */
    gboolean done =
        ms_store_begin(store, error) && read_version(store, scripts->len, &version, error);
    for (; done && version < scripts->len; version++)
        done = execute(store, scripts->pdata[version], error);
    g_autofree char *record = g_strdup_printf("PRAGMA user_version = %u", scripts->len);
    return ms_store_end(store, done && execute(store, record, error), error);
}

gboolean ms_store_exists(void)
{
    g_autofree char *path = ms_home_path(FILE_NAME, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS) || find_profile_folder();
}

/* SQLite would create the file readable by all. Closing it drops every lock that this process has
 * on it, so no other thread may open it meanwhile. */
static gboolean ensure_file(const MsStore *store, GError **error)
{
    static GMutex mutex;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&mutex);
    if (g_file_test(store->path, G_FILE_TEST_EXISTS))
        return TRUE;
    if (store->has_profiles && find_profile_folder())
        return g_file_test(store->path, G_FILE_TEST_EXISTS) ||
               fail_damaged(store, "it is missing, but profiles have folders", error);
    ms_file_create_private(store->path);
    return TRUE;
}

static MsStore *open_store(const char *path, const char *migrations, gboolean has_profiles,
                           GError **error)
{
    if (!sqlite_load(error))
        return NULL;
    g_autoptr(MsStore) store = g_new0(MsStore, 1);
    store->path = g_strdup(path);
    store->has_profiles = has_profiles;

    if (!ensure_file(store, error))
        return NULL;
    if (sqlite.sqlite3_open_v2(store->path, &store->database, SQLITE_OPEN_READWRITE, NULL)) {
        fail(store, error);
        return NULL;
    }
    sqlite.sqlite3_busy_timeout(store->database, BUSY_MILLISECONDS);
    if (!execute(store, SETTINGS, error) || !migrate(store, migrations, error))
        return NULL;
    return g_steal_pointer(&store);
}

MsStore *ms_store_open(GError **error)
{
    g_autofree char *path = ms_home_path(FILE_NAME, NULL);
    return ms_home_ensure(error) ? open_store(path, MIGRATIONS, TRUE, error) : NULL;
}

MsStore *ms_store_open_file(const char *path, const char *migrations, GError **error)
{
    return open_store(path, migrations, FALSE, error);
}

void ms_store_close(MsStore *store)
{
    sqlite.sqlite3_close(store->database);
    g_free(store->path);
    g_free(store);
}
