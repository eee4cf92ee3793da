#include "os/keyring.h"

#include "base/error.h"
#include "os/library.h"

#include <libsecret/secret.h>

#define FUNCTIONS(X)                                                                               \
    X(g_object_unref)                                                                              \
    X(secret_collection_for_alias_sync)                                                            \
    X(secret_collection_get_locked)                                                                \
    X(secret_item_get_locked)                                                                      \
    X(secret_item_get_secret)                                                                      \
    X(secret_service_open_sync)                                                                    \
    X(secret_service_get_type)                                                                     \
    X(secret_service_search_sync)                                                                  \
    X(secret_service_store_sync)                                                                   \
    X(secret_value_get)                                                                            \
    X(secret_value_new)                                                                            \
    X(secret_value_unref)
MS_LAZY_LIBRARY(libsecret, MS_LIBRARY_SECRET, FUNCTIONS)

static const SecretSchema schema = {
    "ai.monolex.monosurf.Key",
    SECRET_SCHEMA_NONE,
    {{"name", SECRET_SCHEMA_ATTRIBUTE_STRING}},
};

/* The service and its default keyring. */
typedef struct {
    SecretService *service;
    SecretCollection *keyring;
    GHashTable *attributes;
} Request;

static void request_clear(Request *request)
{
    g_clear_pointer(&request->attributes, g_hash_table_unref);
    g_clear_pointer(&request->keyring, libsecret.g_object_unref);
    g_clear_pointer(&request->service, libsecret.g_object_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Request, request_clear)

static gboolean fail_locked(GError **error)
{
    ms_error_set(error, MS_ERROR_FAILED, "keyring_locked", "the system keyring is locked");
    return ms_hint(error, "Unlock it, in Passwords and Keys or KWallet, and try again");
}

static gboolean fail_service(const GError *cause, GError **error)
{
    return ms_fail(error, MS_ERROR_FAILED, "keyring", "the system keyring failed: %s",
                   cause->message);
}

static gboolean request_start(Request *request, const char *name, GError **error)
{
    g_autoptr(GError) cause = NULL;
    if (libsecret_load(&cause))
        request->service = libsecret.secret_service_open_sync(
            libsecret.secret_service_get_type(), NULL, SECRET_SERVICE_OPEN_SESSION, NULL, &cause);
    if (!request->service)
        return ms_fail(error, MS_ERROR_FAILED, "no_keyring", "no system keyring can be reached: %s",
                       cause->message);

    request->keyring = libsecret.secret_collection_for_alias_sync(
        request->service, SECRET_COLLECTION_DEFAULT, SECRET_COLLECTION_NONE, NULL, &cause);
    request->attributes = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_insert(request->attributes, "name", (gpointer)name);
    return !cause || fail_service(cause, error);
}

static gboolean is_locked(const Request *request)
{
    return request->keyring && libsecret.secret_collection_get_locked(request->keyring);
}

static MsSecret *read_item(SecretItem *item, GError **error)
{
    if (libsecret.secret_item_get_locked(item)) {
        fail_locked(error);
        return NULL;
    }
    /* A search does not report a secret that it failed to load. */
    SecretValue *value = libsecret.secret_item_get_secret(item);
    if (!value) {
        ms_error_set(error, MS_ERROR_FAILED, "keyring", "the system keyring did not hand it over");
        return NULL;
    }
    gsize length = 0;
    const char *bytes = libsecret.secret_value_get(value, &length);
    MsSecret *secret = g_strndup(bytes, length);
    libsecret.secret_value_unref(value);
    return secret;
}

/* A search, since a look-up prompts when the keyring is locked, or finds nothing with no error. */
MsSecret *ms_keyring_read(const char *name, GError **error)
{
    g_auto(Request) request = {0};
    if (!request_start(&request, name, error))
        return NULL;
    g_autoptr(GError) cause = NULL;
    GList *items = libsecret.secret_service_search_sync(
        request.service, &schema, request.attributes, SECRET_SEARCH_LOAD_SECRETS, NULL, &cause);

    MsSecret *secret = NULL;
    if (items)
        secret = read_item(items->data, error);
    else if (is_locked(&request)) /* some services hide what is locked */
        fail_locked(error);
    else if (cause)
        fail_service(cause, error);
    else
        ms_error_set(error, MS_ERROR_FAILED, "not_found", "it is not in the system keyring");
    g_list_free_full(items, libsecret.g_object_unref);
    return secret;
}

gboolean ms_keyring_write(const char *name, const char *label, const char *secret, GError **error)
{
    g_auto(Request) request = {0};
    if (!request_start(&request, name, error))
        return FALSE;
    if (!request.keyring)
        return ms_fail(error, MS_ERROR_FAILED, "no_keyring", "no system keyring has been set up");
    if (is_locked(&request))
        return fail_locked(error);

    g_autoptr(GError) cause = NULL;
    SecretValue *value = libsecret.secret_value_new(secret, -1, "text/plain");
    gboolean stored =
        libsecret.secret_service_store_sync(request.service, &schema, request.attributes,
                                            SECRET_COLLECTION_DEFAULT, label, value, NULL, &cause);
    libsecret.secret_value_unref(value);
    return stored || fail_service(cause, error);
}
