#include "access.h"

#include "base/error.h"
#include "jwt.h"
#include "store/columns.h"

#define ADMIN_PREFIX "admin-"
#define ADMIN_KEY_BYTES 32
#define TOKEN_ID_BYTES 8

static char *random_hex(gsize size)
{
    g_autofree guchar *bytes = g_malloc(size);
    randombytes_buf(bytes, size);
    return sodium_bin2hex(g_malloc(2 * size + 1), 2 * size + 1, bytes, size);
}

static double now(void)
{
    return (double)g_get_real_time() / G_USEC_PER_SEC;
}

MsJson *ms_access_issue_token(MsFolder *folder, const char *developer, double seconds,
                              GError **error)
{
    g_autofree char *id = random_hex(TOKEN_ID_BYTES);
    gint64 expires = (gint64)(now() + seconds);
    g_autoptr(MsJson) rows =
        ms_store_query(folder->store, error,
                       "INSERT INTO tokens (id, developer, expires) VALUES (?, ?, ?) RETURNING id, "
                       "developer, strftime(" MS_SQL_ISO ", expires, 'unixepoch') AS expires",
                       "ssl", id, developer, expires);
    if (!rows)
        return NULL;
    g_autoptr(MsJson) claims =
        ms_json_build("{'jti':%s,'sub':%s,'exp':%lld}", id, developer, (long long)expires);
    g_autofree char *token = ms_jwt_sign(claims, folder->token_key);
    ms_json_set(ms_json_first(rows), "token", ms_json_new_string(token));
    return ms_json_copy(ms_json_first(rows));
}

char *ms_access_issue_admin_key(MsFolder *folder, GError **error)
{
    g_autofree char *random = random_hex(ADMIN_KEY_BYTES);
    g_autofree char *key = g_strconcat(ADMIN_PREFIX, random, NULL);
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, key, -1);
    gboolean stored = ms_store_run(
        folder->store, error, "REPLACE INTO admin_key (rowid, sha256) VALUES (1, ?)", "s", hash);
    return stored ? g_steal_pointer(&key) : NULL;
}

static MsJson *refuse(const char *reason, const char *message, GError **error)
{
    ms_error_set(error, MS_ERROR_LOGIN, reason, "%s", message);
    return NULL;
}

/* `rows` is NULL if the store failed. */
static MsJson *identity_in(const MsJson *rows, const char *message_if_none, GError **error)
{
    if (ms_json_first(rows))
        return ms_json_copy(ms_json_first(rows));
    return rows ? refuse("revoked_token", message_if_none, error) : NULL;
}

static MsJson *identify_admin(MsFolder *folder, const char *key, GError **error)
{
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, key, -1);
    g_autoptr(MsJson) rows = ms_store_query(folder->store, error,
                                            "SELECT name AS publisher, source FROM organisations, "
                                            "admin_key WHERE name = ? AND sha256 = ?",
                                            "ss", MS_OFFICIAL, hash);
    return identity_in(rows, "the admin key is wrong, or has been revoked", error);
}

MsJson *ms_access_identify(MsFolder *folder, const char *credential, GError **error)
{
    if (!credential)
        return refuse("no_token", "an upload needs a token, as Authorization: Bearer", error);
    if (g_str_has_prefix(credential, ADMIN_PREFIX))
        return identify_admin(folder, credential, error);

    g_autoptr(MsJson) claims = ms_jwt_verify(credential, folder->token_key);
    if (!claims)
        return refuse("invalid_token", "the token is not signed by this registry", error);
    if (ms_json_get_number(claims, "exp", 0) <= now())
        return refuse("expired_token", "the token has expired", error);
    g_autoptr(MsJson) rows = ms_store_query(folder->store, error,
                                            "SELECT publisher, source FROM tokens JOIN members ON "
                                            "name = developer WHERE id = ? AND NOT revoked",
                                            "s", ms_json_get_string(claims, "jti"));
    return identity_in(rows, "the token has been revoked", error);
}
