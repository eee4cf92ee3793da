#include "store/audit.h"

#include "store/columns.h"

gboolean ms_audit_record(MsStore *store, GError **error, const char *profile, const char *domain,
                         const char *action, const char *detail_format, ...)
{
    va_list values;
    va_start(values, detail_format);
    g_autofree char *detail = g_strdup_vprintf(detail_format, values);
    va_end(values);
    return ms_store_run(store, error,
                        "INSERT INTO audit (profile, domain, action, detail) VALUES (?, ?, ?, ?)",
                        "ssss", profile, domain, action, detail);
}

MsJson *ms_audit_list(MsStore *store, const char *profile, const char *domain, int limit,
                      GError **error)
{
    static const char sql[] =
        "SELECT strftime(" MS_SQL_ISO ", time, 'unixepoch') AS time, profile, domain, action,"
        " detail FROM audit WHERE (?1 IS NULL OR profile = ?1 COLLATE NOCASE)"
        " AND (?2 IS NULL OR domain = ?2) ORDER BY id DESC LIMIT ?3";
    return ms_store_query(store, error, sql, "ssi", profile, domain, limit);
}
