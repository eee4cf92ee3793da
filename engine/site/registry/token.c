#include "site/registry/token.h"

#include "base/error.h"
#include "store/key.h"

#include <sodium.h>

#define LONGEST_TOKEN 4096
#define NONCE_SIZE crypto_aead_xchacha20poly1305_ietf_NPUBBYTES
#define OVERHEAD (NONCE_SIZE + crypto_aead_xchacha20poly1305_ietf_ABYTES)

/* The characters of a bearer token (RFC 6750), none of which can end a header. */
static gboolean is_well_formed(const char *token)
{
    gsize length = strspn(token, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "-._~+/=");
    return length > 0 && length <= LONGEST_TOKEN && !token[length];
}

/* The nonce and then the cipher text, in base64. */
static char *encrypt_for(const char *url, const char *token, const MsKey *key)
{
    gsize size = strlen(token) + OVERHEAD;
    g_autofree guchar *bytes = g_malloc(size);
    randombytes_buf(bytes, NONCE_SIZE);
    crypto_aead_xchacha20poly1305_ietf_encrypt(bytes + NONCE_SIZE, NULL, (const guchar *)token,
                                               strlen(token), (const guchar *)url, strlen(url),
                                               NULL, bytes, key->bytes);
    return g_base64_encode(bytes, size);
}

static MsSecret *decrypt_for(const char *url, const char *encrypted, const MsKey *key)
{
    gsize size = 0;
    g_autofree guchar *bytes = g_base64_decode(encrypted, &size);
    g_autoptr(MsSecret) token = g_malloc0(size + 1);
    gboolean opened =
        size > OVERHEAD && crypto_aead_xchacha20poly1305_ietf_decrypt(
                               (guchar *)token, NULL, NULL, bytes + NONCE_SIZE, size - NONCE_SIZE,
                               (const guchar *)url, strlen(url), bytes, key->bytes) == 0;
    return opened ? g_steal_pointer(&token) : NULL;
}

static MsSecret *decrypt_with_any_key(MsStore *store, const MsRegistry *registry)
{
    g_autoptr(GPtrArray) keys = ms_key_load_all(store);
    MsSecret *token = NULL;
    for (guint i = 0; i < keys->len && !token; i++)
        token = decrypt_for(registry->url, registry->token, keys->pdata[i]);
    return token;
}

gboolean ms_token_store(const MsRegistry *registry, const char *token, GError **error)
{
    if (!is_well_formed(token)) {
        ms_error_set(error, MS_ERROR_USAGE, "usage", "%s",
                     *token ? "that is not a token" : "no token was given");
        return ms_hint(error, "Give the one line that `monosurf-registry token new` prints");
    }
    g_autoptr(MsStore) store = ms_store_open(error);
    g_autoptr(MsKey) key = store && ms_key_prepare(store, error) ? ms_key_load(store, error) : NULL;
    g_autofree char *encrypted = key ? encrypt_for(registry->url, token, key) : NULL;
    return encrypted && ms_registries_set_token(registry, encrypted, error);
}

MsSecret *ms_token_load(const MsRegistry *registry, GError **error)
{
    if (registry->token) {
        g_autoptr(MsStore) store = ms_store_open(error);
        if (!store)
            return NULL;
        MsSecret *token = decrypt_with_any_key(store, registry);
        /* If the current key is out of reach, that is the likely cause. */
        g_autoptr(MsKey) current = token ? NULL : ms_key_load(store, error);
        if (!current)
            return token;
    }
    ms_error_set(error, MS_ERROR_LOGIN, "no_token", "there is no %stoken for %s",
                 registry->token ? "readable " : "", registry->url);
    ms_error_set_hint(error, "Run `monosurf registry login %s`", registry->url);
    return NULL;
}
