#include "store/signing-key.h"

#include "base/crypto.h"
#include "base/error.h"
#include "base/file.h"
#include "os/lock.h"
#include "store/home.h"

#define HEADER "monosurf signing key 1\n"
#define LOCK_SECONDS 30

/* The file, byte for byte. */
typedef struct {
    char header[sizeof HEADER - 1];
    MsSigningKey key;
} KeyFile;

static gboolean create_if_missing(const char *path, GError **error)
{
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return TRUE;
    g_autofree char *lock_path = ms_home_path("signing.lock", NULL);
    g_autoptr(MsLock) lock = ms_lock_acquire(lock_path, NULL, ms_deadline_in(LOCK_SECONDS), error);
    if (!lock || g_file_test(path, G_FILE_TEST_EXISTS))
        return lock != NULL;

    KeyFile file;
    memcpy(file.header, HEADER, sizeof file.header);
    crypto_sign_keypair(file.key.public, file.key.secret);
    gboolean stored = ms_file_store(path, &file, sizeof file, error);
    sodium_memzero(&file, sizeof file);
    return stored;
}

MsSigningKey *ms_signing_key_load(GError **error)
{
    ms_crypto_start();
    g_autofree char *path = ms_home_path("keys", "signing.key", NULL);
    g_autoptr(GString) bytes = ms_home_ensure(error) && create_if_missing(path, error)
                                   ? ms_file_read(path, MS_MIB, error)
                                   : NULL;
    if (!bytes)
        return NULL;

    const KeyFile *file = (const KeyFile *)bytes->str;
    gboolean whole = bytes->len == sizeof *file && g_str_has_prefix(bytes->str, HEADER);
    MsSigningKey *key = whole ? g_memdup2(&file->key, sizeof *key) : NULL;
    sodium_memzero(bytes->str, bytes->len);
    if (!key) {
        ms_error_set(error, MS_ERROR_FAILED, "damaged_key",
                     "the signing key %s is damaged, or from a newer MonoSurf", path);
        ms_error_set_hint(error, "Restore it, or remove it and run `monosurf sites sign`");
    }
    return key;
}

void ms_signing_key_free(MsSigningKey *key)
{
    sodium_memzero(key, sizeof *key);
    g_free(key);
}
