#include "folder.h"

#include "base/error.h"
#include "base/file.h"
#include "base/secret.h"
#include "os/lock.h"
#include "os/system.h"

#define KEY_FILE "registry.key"
#define STORE_FILE "registry.db"
#define HEADER "monosurf registry key 1\n"

/* The file, byte for byte. */
typedef struct {
    char header[sizeof HEADER - 1];
    MsSigningKey key;
    guchar token_key[crypto_auth_hmacsha256_KEYBYTES];
} KeyFile;

const MsParam ms_folder_params[] = {
    {"dir", MS_PARAM_FILE, "FOLDER", "The registry's folder", .fallback = "registry",
     .variable = "MONOSURF_REGISTRY_DIR"},
    {0},
};

static char *path_of(const MsCall *call, const char *name)
{
    return g_build_filename(ms_call_string(call, "dir"), name, NULL);
}

static gboolean has_file(const MsCall *call, const char *name)
{
    g_autofree char *path = path_of(call, name);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

gboolean ms_folder_create(const MsCall *call, GError **error)
{
    const char *path = ms_call_string(call, "dir");
    g_autofree char *lock_path = path_of(call, "init.lock");
    g_autoptr(MsLock) lock =
        ms_folder_ensure(path, error) && ms_system_make_private(path, error)
            ? ms_lock_acquire(lock_path, call->host->cancel, MS_NO_DEADLINE, error)
            : NULL;
    if (!lock)
        return FALSE;
    if (has_file(call, KEY_FILE) || has_file(call, STORE_FILE)) {
        ms_error_set(error, MS_ERROR_FAILED, "exists", "%s already holds a registry", path);
        return ms_hint(error, "`monosurf-registry key` prints its public key");
    }

    KeyFile file;
    memcpy(file.header, HEADER, sizeof file.header);
    crypto_sign_keypair(file.key.public, file.key.secret);
    crypto_auth_hmacsha256_keygen(file.token_key);
    g_autofree char *key_path = path_of(call, KEY_FILE);
    gboolean stored = ms_file_store(key_path, &file, sizeof file, error);
    sodium_memzero(&file, sizeof file);
    return stored;
}

static gboolean read_keys(MsFolder *folder, const MsCall *call, GError **error)
{
    if (!has_file(call, KEY_FILE) && !has_file(call, STORE_FILE)) {
        ms_error_set(error, MS_ERROR_FAILED, "no_registry", "cannot find a registry in %s",
                     folder->path);
        return ms_hint(error, "Name its folder with --dir, or run `monosurf-registry init`");
    }
    g_autofree char *path = path_of(call, KEY_FILE);
    g_autoptr(MsSecretBuffer) bytes = ms_file_read(path, MS_MIB, error);
    if (bytes && bytes->len == sizeof(KeyFile) && g_str_has_prefix(bytes->str, HEADER)) {
        const KeyFile *file = (const KeyFile *)bytes->str;
        folder->key = file->key;
        memcpy(folder->token_key, file->token_key, sizeof folder->token_key);
        return TRUE;
    }
    if (bytes)
        ms_error_set(error, MS_ERROR_FAILED, "damaged_key",
                     "the key %s is damaged, or from a newer MonoSurf", path);
    return ms_hint(error, "Restore it from a backup; clients trust no other key");
}

MsFolder *ms_folder_open(const MsCall *call, GError **error)
{
    g_autoptr(MsFolder) folder = g_new0(MsFolder, 1);
    folder->path = g_strdup(ms_call_string(call, "dir"));
    g_autofree char *store_path = path_of(call, STORE_FILE);
    if (read_keys(folder, call, error))
        folder->store = ms_store_open_file(store_path, MS_REGISTRY_MIGRATIONS, error);
    return folder->store ? g_steal_pointer(&folder) : NULL;
}

void ms_folder_close(MsFolder *folder)
{
    g_clear_pointer(&folder->store, ms_store_close);
    g_free(folder->path);
    sodium_memzero(folder, sizeof *folder);
    g_free(folder);
}
