#include "site/registry/registries.h"

#include "base/error.h"
#include "base/file.h"
#include "base/text.h"
#include "base/url.h"
#include "os/lock.h"
#include "store/home.h"

#define FILE_NAME "registries.json"
#define FORMAT 1
#define LARGEST_FILE (16 * MS_MIB)
#define LOCK_SECONDS 30

static void registry_free(gpointer data)
{
    MsRegistry *registry = data;
    g_free(registry->url);
    g_free(registry->key);
    g_free(registry->authority);
    g_free(registry->token);
    g_free(registry);
}

static void append_copy(GPtrArray *registries, const char *url, const char *key,
                        const char *authority, const char *token)
{
    MsRegistry *copy = g_new(MsRegistry, 1);
    *copy = (MsRegistry){g_strdup(url), g_strdup(key), g_strdup(authority), g_strdup(token)};
    g_ptr_array_add(registries, copy);
}

char *ms_registry_url_parse(const char *text, GError **error)
{
    g_autofree char *address = ms_url_from_user(text, error);
    g_autoptr(GUri) url = address ? ms_url_parse(address, error) : NULL;
    if (!url)
        return NULL;
    if (g_uri_get_userinfo(url) || g_uri_get_query(url) || g_uri_get_fragment(url)) {
        ms_error_set(error, MS_ERROR_USAGE, "usage",
                     "a registry's address cannot have a user, query or fragment");
        return NULL;
    }
    /* Some systems ask DNS about the names below localhost. */
    const char *host = g_uri_get_host(url);
    gboolean local = ms_host_is_loopback(host) && !g_str_has_suffix(host, ".localhost");
    if (!local && !g_str_equal(g_uri_get_scheme(url), "https")) {
        ms_error_set(error, MS_ERROR_USAGE, "plain_http",
                     "a registry needs https, unless it is on localhost or a loopback address");
        return NULL;
    }
    g_autofree char *origin = ms_url_origin(address);
    char *whole = g_strconcat(origin, g_uri_get_path(url), NULL);
    while (g_str_has_suffix(whole, "/"))
        whole[strlen(whole) - 1] = '\0';
    return whole;
}

static gboolean read_entries(GPtrArray *registries, const GString *text)
{
    g_autoptr(MsJson) file = ms_json_parse(text->str, (gssize)text->len, MS_JSON_STRICT, NULL);
    ms_json_foreach(entry, ms_json_get(file, "registries")) {
        const char *url = ms_json_get_string(entry, "url");
        const char *key = ms_json_get_string(entry, "key");
        g_autofree char *sound_url = url ? ms_registry_url_parse(url, NULL) : NULL;
        if (!sound_url || !key)
            return FALSE;
        append_copy(registries, sound_url, key, ms_json_get_string(entry, "authority"),
                    ms_json_get_string(entry, "token"));
    }
    return ms_json_get_number(file, "format", 0) == FORMAT;
}

GPtrArray *ms_registries_load(GError **error)
{
    g_autoptr(GPtrArray) registries = g_ptr_array_new_with_free_func(registry_free);
    g_autofree char *path = ms_home_path(FILE_NAME, NULL);
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return g_steal_pointer(&registries);
    g_autoptr(GString) text = ms_file_read(path, LARGEST_FILE, error);
    if (text && read_entries(registries, text))
        return g_steal_pointer(&registries);
    if (text)
        ms_error_set(error, MS_ERROR_FAILED, "damaged_registries",
                     "%s is damaged, or from a newer MonoSurf", path);
    ms_error_set_hint(error, "Restore it, or remove it and run `monosurf registry add` again");
    return NULL;
}

GPtrArray *ms_registries_choose(const char *url, GError **error)
{
    g_autofree char *wanted = url ? ms_registry_url_parse(url, error) : NULL;
    g_autoptr(GPtrArray) registries = wanted || !url ? ms_registries_load(error) : NULL;
    if (!registries)
        return NULL;
    for (guint i = registries->len; wanted && i > 0; i--)
        if (!g_str_equal(((const MsRegistry *)registries->pdata[i - 1])->url, wanted))
            g_ptr_array_remove_index(registries, i - 1);
    if (registries->len > 0)
        return g_steal_pointer(&registries);
    ms_error_set(error, MS_ERROR_USAGE, "no_registry", "no registry has been added%s%s",
                 wanted ? " at " : "", wanted ? wanted : "");
    ms_error_set_hint(error, wanted ? "See `monosurf registry list`"
                                    : "Run `monosurf registry add URL --key PUBLIC_KEY`");
    return NULL;
}

GPtrArray *ms_registries_choose_one(const char *url, GError **error)
{
    g_autoptr(GPtrArray) registries = ms_registries_choose(url, error);
    if (!registries || registries->len == 1)
        return g_steal_pointer(&registries);
    ms_error_set(error, MS_ERROR_USAGE, "usage", "there are several registries");
    ms_error_set_hint(error, "Name one from `monosurf registry list` with --registry URL");
    return NULL;
}

static MsRegistry *find_by_key(const GPtrArray *registries, const char *key)
{
    for (guint i = 0; registries && i < registries->len; i++)
        if (g_str_equal(((const MsRegistry *)registries->pdata[i])->key, key))
            return registries->pdata[i];
    return NULL;
}

gboolean ms_registries_trust(const char *key)
{
    g_autoptr(GPtrArray) registries = ms_registries_load(NULL);
    return find_by_key(registries, key) != NULL;
}

static GPtrArray *load_locked(MsLock **lock, GError **error)
{
    g_autofree char *path = ms_home_path("registries.lock", NULL);
    if (ms_home_ensure(error))
        *lock = ms_lock_acquire(path, NULL, ms_deadline_in(LOCK_SECONDS), error);
    return *lock ? ms_registries_load(error) : NULL;
}

static gboolean save(const GPtrArray *registries, GError **error)
{
    g_autoptr(MsJson) file = ms_json_build("{'format':%d,'registries':[]}", FORMAT);
    for (guint i = 0; i < registries->len; i++) {
        const MsRegistry *registry = registries->pdata[i];
        ms_json_append(ms_json_get(file, "registries"),
                       ms_json_build("{'url':%s,'key':%s,'authority':%s,'token':%s}", registry->url,
                                     registry->key, registry->authority, registry->token));
    }
    g_autofree char *text = ms_json_print(file, MS_JSON_PRETTY);
    g_autofree char *path = ms_home_path(FILE_NAME, NULL);
    return ms_file_store(path, text, -1, error);
}

static gboolean check_no_clash(const MsRegistry *known, const MsRegistry *new, GError **error)
{
    gboolean same_url = g_str_equal(known->url, new->url);
    if (same_url == g_str_equal(known->key, new->key))
        return TRUE;
    ms_error_set(error, MS_ERROR_REFUSED, "registry_exists", "%s has been added with %s key",
                 known->url, same_url ? "another" : "the same");
    return ms_hint(error, "If the change is real, run `monosurf registry rm %s` first", known->url);
}

gboolean ms_registries_add(const MsRegistry *registry, GError **error)
{
    g_autoptr(MsLock) lock = NULL;
    g_autoptr(GPtrArray) registries = load_locked(&lock, error);
    if (!registries)
        return FALSE;
    for (guint i = 0; i < registries->len; i++)
        if (!check_no_clash(registries->pdata[i], registry, error))
            return FALSE;
    MsRegistry *known = find_by_key(registries, registry->key);
    if (known)
        ms_text_assign(&known->authority, registry->authority);
    else
        append_copy(registries, registry->url, registry->key, registry->authority, NULL);
    return save(registries, error);
}

gboolean ms_registries_remove(const MsRegistry *registry, GError **error)
{
    g_autoptr(MsLock) lock = NULL;
    g_autoptr(GPtrArray) registries = load_locked(&lock, error);
    if (!registries)
        return FALSE;
    g_ptr_array_remove(registries, find_by_key(registries, registry->key));
    return save(registries, error);
}

gboolean ms_registries_set_token(const MsRegistry *registry, const char *token, GError **error)
{
    g_autoptr(MsLock) lock = NULL;
    g_autoptr(GPtrArray) registries = load_locked(&lock, error);
    MsRegistry *known = find_by_key(registries, registry->key);
    if (!known)
        return registries && ms_fail(error, MS_ERROR_USAGE, "no_registry",
                                     "%s has been removed meanwhile", registry->url);
    ms_text_assign(&known->token, token);
    return save(registries, error);
}
