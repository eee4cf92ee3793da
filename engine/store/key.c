#include "store/key.h"

#include "base/error.h"
#include "base/file.h"
#include "os/keyring.h"
#include "store/home.h"

#include <sodium.h>

/* Named by the key, so that a new key never overwrites one that a backup of the store needs. */
static char *file_path(const char *id)
{
    g_autofree char *name = g_strconcat("snapshots-", id, ".key", NULL);
    return ms_home_path("keys", name, NULL);
}

/* The current key comes first. */
static MsJson *query_records(MsStore *store, GError **error)
{
    return ms_store_query(store, error, "SELECT id, place FROM snapshot_key ORDER BY rowid DESC",
                          "");
}

static MsKeyPlace place_of(const MsJson *record)
{
    const char *place = ms_json_get_string(record, "place");
    return !place                       ? MS_KEY_NOWHERE
           : g_str_equal(place, "file") ? MS_KEY_IN_FILE
                                        : MS_KEY_IN_KEYRING;
}

MsKeyPlace ms_key_place(MsStore *store)
{
    g_autoptr(MsJson) rows = query_records(store, NULL);
    return place_of(ms_json_first(rows));
}

static MsSecret *read_text(const MsJson *record, GError **error)
{
    const char *id = ms_json_get_string(record, "id");
    if (!id) {
        ms_error_set(error, MS_ERROR_FAILED, "not_found", "none has been made");
        return NULL;
    }
    if (place_of(record) == MS_KEY_IN_KEYRING)
        return ms_keyring_read(id, error);
    g_autofree char *path = file_path(id);
    GString *text = ms_file_read(path, MS_MIB, error);
    return text ? g_string_free(text, FALSE) : NULL;
}

static MsKey *decode(const char *text, const char *expected_id, GError **error)
{
    g_autoptr(MsKey) key = g_new0(MsKey, 1);
    gsize size = 0;
    if (sodium_hex2bin(key->bytes, sizeof key->bytes, text, strlen(text), " \r\n", &size, NULL) ||
        size != sizeof key->bytes) {
        ms_error_set(error, MS_ERROR_FAILED, "key_malformed", "it is not 64 hexadecimal digits");
        return NULL;
    }
    g_autofree char *id = ms_key_id(key);
    if (g_str_equal(id, expected_id))
        return g_steal_pointer(&key);
    ms_error_set(error, MS_ERROR_FAILED, "wrong_key", "another key has taken its place");
    return NULL;
}

static MsKey *load(const MsJson *record, GError **error)
{
    g_autoptr(MsSecret) text = read_text(record, error);
    return text ? decode(text, ms_json_get_string(record, "id"), error) : NULL;
}

/* Whether the key is gone, rather than behind a lock or a fault that may pass. */
static gboolean is_lost(const GError *error)
{
    static const char *const reasons[] = {"key_missing", "key_malformed", "wrong_key", "no_keyring",
                                          NULL};
    return g_strv_contains(reasons, ms_error_get_reason(error));
}

MsKey *ms_key_load(MsStore *store, GError **error)
{
    g_autoptr(MsJson) rows = query_records(store, error);
    if (!rows)
        return NULL;
    GError *cause = NULL;
    MsKey *key = load(ms_json_first(rows), &cause);
    if (key)
        return key;

    if (ms_error_is(cause, "not_found"))
        ms_error_recast(&cause, MS_ERROR_FAILED, "key_missing");
    if (is_lost(cause))
        ms_error_set_hint(&cause,
                          "%s, or give up each login in `monosurf cookies list` with "
                          "`monosurf cookies forget DOMAIN`, and a new key will be made",
                          ms_error_is(cause, "no_keyring") ? "Run this in your desktop session"
                                                           : "Put the key back");
    g_propagate_prefixed_error(error, cause, "cannot use the key of the saved logins: ");
    return NULL;
}

GPtrArray *ms_key_load_all(MsStore *store)
{
    GPtrArray *keys = g_ptr_array_new_with_free_func((GDestroyNotify)ms_key_free);
    g_autoptr(MsJson) rows = query_records(store, NULL);
    ms_json_foreach(record, rows) {
        MsKey *key = load(record, NULL);
        if (key)
            g_ptr_array_add(keys, key);
    }
    return keys;
}

/* Returns the name of the place that took the key. */
static const char *keep(const MsKey *key, const char *id, GError **error)
{
    gsize size = 2 * sizeof key->bytes + 1;
    g_autoptr(MsSecret) text = sodium_bin2hex(g_malloc(size), size, key->bytes, sizeof key->bytes);
    g_autoptr(GError) cause = NULL;
    if (ms_keyring_write(id, "MonoSurf saved logins", text, &cause))
        return "keyring";
    if (!ms_error_is(cause, "no_keyring")) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return NULL;
    }
    g_autofree char *path = file_path(id);
    return ms_file_store(path, text, -1, error) ? "file" : NULL;
}

static MsKey *create(MsStore *store, GError **error)
{
    g_autoptr(MsKey) key = ms_key_new();
    g_autofree char *id = ms_key_id(key);
    const char *place = keep(key, id, error);
    gboolean recorded =
        place &&
        ms_store_run(store, error, "INSERT INTO snapshot_key VALUES (?, ?)", "ss", id, place);
    return recorded ? g_steal_pointer(&key) : NULL;
}

MsKey *ms_key_obtain(MsStore *store, GError **error)
{
    g_autoptr(GError) cause = NULL;
    MsKey *key = ms_key_load(store, &cause);
    if (key)
        return key;
    g_autoptr(MsJson) needed = ms_store_query(store, NULL, "SELECT 1 FROM snapshots LIMIT 1", "");
    if (is_lost(cause) && needed && !ms_json_first(needed))
        return create(store, error);
    g_propagate_error(error, g_steal_pointer(&cause));
    return NULL;
}

gboolean ms_key_prepare(MsStore *store, GError **error)
{
    g_autoptr(MsKey) key = ms_store_begin(store, error) ? ms_key_obtain(store, error) : NULL;
    return ms_store_end(store, key != NULL, error);
}
