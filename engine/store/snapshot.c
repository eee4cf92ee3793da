#include "store/snapshot.h"

#include "base/error.h"
#include "store/audit.h"
#include "store/columns.h"
#include "store/key.h"
#include "store/profile-option.h"

/* The end of the year 9999, past which SQLite writes no date. */
#define LAST_TIME 253402300799.0

static const char *const state_names[] = {
    [MS_SNAPSHOT_WAITING] = "waiting",
    [MS_SNAPSHOT_APPLIED] = "applied",
    [MS_SNAPSHOT_SIGNED_OUT] = "signed_out",
};

void ms_snapshot_free(MsSnapshot *snapshot)
{
    ms_scope_free(snapshot->scope);
    g_free(snapshot);
}

static MsSnapshot *from_row(const MsJson *row, const char *domain, GError **error)
{
    g_auto(GStrv) origins = ms_column_to_list(row, "origins");
    g_auto(GStrv) names = ms_column_to_list(row, "login_cookies");
    MsSnapshot snapshot = {
        .id = (gint64)ms_json_get_number(row, "id", 0),
        .scope =
            ms_scope_new(domain, (const char *const *)origins, (const char *const *)names, error),
        .crashed = ms_json_get_number(row, "crashed", 0) != 0,
    };
    for (guint i = 0; i < G_N_ELEMENTS(state_names); i++)
        if (g_strcmp0(state_names[i], ms_json_get_string(row, "state")) == 0)
            snapshot.state = i;
    return snapshot.scope ? g_memdup2(&snapshot, sizeof snapshot) : NULL;
}

gboolean ms_snapshot_find(MsStore *store, const MsProfile *profile, const char *domain,
                          MsSnapshot **snapshot, GError **error)
{
    g_autoptr(MsJson) rows = ms_store_query(
        store, error,
        "SELECT s.id, origins, login_cookies, state, p.crashes > s.crashes AS crashed"
        " FROM snapshots s JOIN profiles p ON p.id = profile_id WHERE p.id = ? AND domain = ?",
        "ls", profile->id, domain);
    const MsJson *row = ms_json_first(rows);
    *snapshot = row ? from_row(row, domain, error) : NULL;
    return rows && (!row || *snapshot);
}

gboolean ms_snapshot_fail_absent(const MsProfile *profile, const char *domain, GError **error)
{
    g_autofree char *option = ms_profile_option(profile);
    ms_error_set(error, MS_ERROR_LOGIN, "no_snapshot", "profile \"%s\" has no saved login for %s",
                 profile->name, domain);
    return ms_hint(error, "Sign in with `monosurf login %s %s`", domain, option);
}

GPtrArray *ms_snapshot_open(MsStore *store, const MsProfile *profile, const MsSnapshot *snapshot,
                            GError **error)
{
    const char *domain = snapshot->scope->domain;
    g_autoptr(MsKey) key = ms_key_load(store, error);
    if (!key)
        return NULL;
    g_autoptr(MsJson) rows = ms_store_query(
        store, error, "SELECT CAST(envelope AS BLOB) AS envelope FROM snapshots WHERE id = ?", "l",
        snapshot->id);
    if (!rows)
        return NULL;
    const char *encoded = ms_json_get_string(ms_json_first(rows), "envelope");
    if (!encoded) {
        ms_error_set(error, MS_ERROR_FAILED, "snapshot_changed",
                     "the saved login for %s changed while it was being read", domain);
        ms_error_set_hint(error, "Run the command again");
        return NULL;
    }

    gsize size = 0;
    guchar *bytes = g_base64_decode(encoded, &size);
    g_autoptr(GBytes) envelope = g_bytes_new_take(bytes, size);
    GPtrArray *cookies = ms_envelope_open(key, profile->name, domain, envelope, error);
    if (!cookies) {
        g_autofree char *option = ms_profile_option(profile);
        g_prefix_error(error, "cannot open the saved login for %s: ", domain);
        ms_error_set_hint(error,
                          "Replace it with `monosurf login %s %s`, or drop it with "
                          "`monosurf cookies forget %s %s`",
                          domain, option, domain, option);
    }
    return cookies;
}

gboolean ms_snapshot_save(MsStore *store, const MsProfile *profile, const MsScope *scope,
                          const GPtrArray *cookies, const char *source, MsSnapshotState state,
                          GError **error)
{
    g_autoptr(MsKey) key = ms_key_obtain(store, error);
    if (!key)
        return FALSE;
    g_autoptr(GBytes) envelope = ms_envelope_seal(key, profile->name, scope->domain, cookies);
    g_autofree char *origins = ms_column_from_list((const char *const *)scope->origins);
    g_autofree char *names = ms_column_from_list((const char *const *)scope->login_cookies);
    double expires = ms_scope_login_expiry(scope, cookies);
    return ms_store_run(store, error,
                        "REPLACE INTO snapshots (profile_id, domain, origins, login_cookies,"
                        " source, expires, cookies, state, envelope, crashes)"
                        " VALUES (?1, ?2, ?3, ?4, ?5, nullif(?6, 0), ?7, ?8, ?9,"
                        " (SELECT crashes FROM profiles WHERE id = ?1))",
                        "lsssslisb", profile->id, scope->domain, origins, names, source,
                        (gint64)(expires < LAST_TIME ? expires : 0), (int)cookies->len,
                        state_names[state], envelope);
}

gboolean ms_snapshot_set_state(MsStore *store, const MsSnapshot *snapshot, MsSnapshotState state,
                               GError **error)
{
    return ms_store_run(store, error,
                        "UPDATE snapshots SET state = ?,"
                        " crashes = (SELECT crashes FROM profiles WHERE id = profile_id)"
                        " WHERE id = ?",
                        "sl", state_names[state], snapshot->id);
}

gboolean ms_snapshot_delete(MsStore *store, const MsProfile *profile, const char *domain,
                            gboolean *existed, GError **error)
{
    g_autoptr(MsJson) rows = ms_store_query(
        store, error, "DELETE FROM snapshots WHERE profile_id = ? AND domain = ? RETURNING id",
        "ls", profile->id, domain);
    if (existed)
        *existed = ms_json_first(rows) != NULL;
    return rows && (!ms_json_first(rows) || ms_audit_record(store, error, profile->name, domain,
                                                            "forget", "the saved login"));
}

MsJson *ms_snapshot_list(MsStore *store, const MsProfile *profile, GError **error)
{
    static const char sql[] = "SELECT name AS profile, domain, cookies,"
                              " iif(expires <= " MS_SQL_NOW ", 'expired', state) AS state, source,"
                              " strftime(" MS_SQL_ISO ", saved, 'unixepoch') AS saved,"
                              " strftime('%s', 'now') - saved AS age_seconds,"
                              " strftime(" MS_SQL_ISO ", expires, 'unixepoch') AS expires, origins"
                              " FROM snapshots JOIN profiles p ON p.id = profile_id"
                              " WHERE ?1 IN (0, p.id) ORDER BY name, domain";
    MsJson *rows = ms_store_query(store, error, sql, "l", profile ? profile->id : (gint64)0);
    ms_column_expand(rows, "origins");
    return rows;
}
