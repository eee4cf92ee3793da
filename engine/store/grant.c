#include "store/grant.h"

#include "base/error.h"
#include "store/audit.h"
#include "store/columns.h"
#include "store/profile-option.h"

static const char *const access_names[] = {[MS_ACCESS_READ] = "read", [MS_ACCESS_WRITE] = "write"};

static char *describe(const MsGrant *grant)
{
    GString *text = g_string_new(access_names[grant->access]);
    if (grant->seconds > 0)
        g_string_append_printf(text, " for %.0f s", grant->seconds);
    for (const char *const *origin = grant->origins; *origin; origin++)
        g_string_append_printf(text, origin == grant->origins ? " with %s" : " and %s", *origin);
    g_string_append_printf(text, ", %s", grant->occasion);
    return g_string_free(text, FALSE);
}

gboolean ms_grant_give(MsStore *store, const MsProfile *profile, const MsGrant *grant,
                       GError **error)
{
    g_autofree char *origins = ms_column_from_list(grant->origins);
    g_autofree char *detail = describe(grant);
    gint64 milliseconds = grant->seconds > 0 ? (gint64)MAX(grant->seconds * 1000, 1) : 0;
    return ms_store_run(store, error,
                        "REPLACE INTO grants (profile_id, domain, access, origins, plugin_checksum,"
                        " expires) VALUES (?, ?, ?, ?, ?, " MS_SQL_NOW " + nullif(?, 0) / 1000.0)",
                        "lssssl", profile->id, grant->domain, access_names[grant->access], origins,
                        grant->plugin_checksum, milliseconds) &&
           ms_audit_record(store, error, profile->name, grant->domain, "grant", "%s", detail);
}

gboolean ms_grant_revoke(MsStore *store, const MsProfile *profile, const char *domain,
                         MsAccess access, guint *count, GError **error)
{
    g_autoptr(MsJson) rows = ms_store_query(store, error,
                                            "DELETE FROM grants WHERE profile_id = ? AND domain = ?"
                                            " AND access IN (?, 'write') RETURNING access",
                                            "lss", profile->id, domain, access_names[access]);
    ms_json_foreach(row, rows)
        if (!ms_audit_record(store, error, profile->name, domain, "revoke", "%s",
                             ms_json_get_string(row, "access")))
            return FALSE;
    if (count)
        *count = ms_json_length(rows);
    return rows != NULL;
}

/* The grants that allow `access`, or once did: unexpired ones first, then the latest. */
static MsJson *query_grants(MsStore *store, const MsProfile *profile, const char *domain,
                            MsAccess access, GError **error)
{
    return ms_store_query(store, error,
                          "SELECT origins, plugin_checksum,"
                          " ifnull(expires <= " MS_SQL_NOW ", 0) AS expired FROM grants"
                          " WHERE profile_id = ? AND domain = ? AND access IN (?, 'write')"
                          " ORDER BY expired, rowid DESC",
                          "lss", profile->id, domain, access_names[access]);
}

GStrv ms_grant_check(MsStore *store, const MsProfile *profile, const char *domain, MsAccess access,
                     const char *plugin_checksum, GError **error)
{
    g_autoptr(MsJson) rows = query_grants(store, profile, domain, access, error);
    if (!rows)
        return NULL;
    const MsJson *grant = ms_json_first(rows);
    const char *name = access_names[access];
    if (!grant)
        ms_error_set(error, MS_ERROR_REFUSED, "no_grant", "profile \"%s\" has no %s grant for %s",
                     profile->name, name, domain);
    else if (ms_json_get_number(grant, "expired", 1) != 0)
        ms_error_set(error, MS_ERROR_REFUSED, "grant_expired",
                     "the %s grant for %s in profile \"%s\" has expired", name, domain,
                     profile->name);
    else if (access == MS_ACCESS_WRITE &&
             g_strcmp0(ms_json_get_string(grant, "plugin_checksum"), plugin_checksum) != 0)
        ms_error_set(error, MS_ERROR_REFUSED, "grant_lapsed",
                     "the plugin for %s has changed since profile \"%s\" got its write grant",
                     domain, profile->name);
    else
        return ms_column_to_list(grant, "origins");

    g_autofree char *option = ms_profile_option(profile);
    ms_error_set_hint(error, "To allow it, run `monosurf grant %s %s%s`", domain,
                      access == MS_ACCESS_WRITE ? "--write " : "", option);
    return NULL;
}

gboolean ms_grant_find_origins(MsStore *store, const MsProfile *profile, const char *domain,
                               GStrv *origins, GError **error)
{
    g_autoptr(MsJson) rows = query_grants(store, profile, domain, MS_ACCESS_READ, error);
    *origins = ms_json_first(rows) ? ms_column_to_list(ms_json_first(rows), "origins") : NULL;
    return rows != NULL;
}

MsJson *ms_grant_list(MsStore *store, const MsProfile *profile, const char *domain, GError **error)
{
    static const char sql[] =
        "SELECT name AS profile, domain, access,"
        " iif(expires <= " MS_SQL_NOW ", 'expired', 'active') AS state,"
        " strftime(" MS_SQL_ISO ", granted, 'unixepoch') AS granted,"
        " strftime(" MS_SQL_ISO ", expires, 'unixepoch') AS expires,"
        " origins, plugin_checksum FROM grants JOIN profiles ON id = profile_id"
        " WHERE ?1 IN (0, id) AND (?2 IS NULL OR domain = ?2) ORDER BY name, domain, access";
    MsJson *rows =
        ms_store_query(store, error, sql, "ls", profile ? profile->id : (gint64)0, domain);
    ms_column_expand(rows, "origins");
    return rows;
}
