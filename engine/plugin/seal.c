#include "plugin/seal.h"

#include "base/crypto.h"

#define FORMAT 1
#define KEY_ID_BYTES 8

static char *to_hex(const guchar *bytes, gsize size)
{
    return sodium_bin2hex(g_malloc(2 * size + 1), 2 * size + 1, bytes, size);
}

MsJson *ms_seal_take(MsJson *document)
{
    return ms_json_take(document, "integrity");
}

char *ms_seal_checksum(const MsJson *document)
{
    g_autofree char *canonical = ms_json_print(document, MS_JSON_CANONICAL);
    guchar hash[crypto_hash_sha256_BYTES];
    ms_crypto_start();
    crypto_hash_sha256(hash, (const guchar *)canonical, strlen(canonical));
    return to_hex(hash, sizeof hash);
}

/* What is signed: the domain, and every member of the seal but the signature. */
static char *statement(const char *domain, const MsJson *seal)
{
    g_autoptr(MsJson) claims = ms_json_copy(seal);
    ms_json_free(ms_json_take(claims, "signature"));
    g_autoptr(MsJson) whole = ms_json_build("['monosurf plugin seal',%s,%p]", domain, claims);
    return ms_json_print(whole, MS_JSON_CANONICAL);
}

MsJson *ms_seal_new(const char *domain, const char *checksum, const MsProvenance *from,
                    const char *date, const MsSigningKey *key)
{
    g_autofree char *key_id = to_hex(key->public, KEY_ID_BYTES);
    MsJson *seal = ms_json_build("{'format':%d,'verified':%s,'source':%s,'checksum':%s,'key':%s}",
                                 FORMAT, date, from->source, checksum, key_id);
    if (from->registry) {
        ms_json_set(seal, "registry", ms_json_new_string(from->registry));
        ms_json_set(seal, "version", ms_json_new_number(from->version));
    }
    g_autofree char *text = statement(domain, seal);
    guchar signature[crypto_sign_BYTES];
    crypto_sign_detached(signature, NULL, (const guchar *)text, strlen(text), key->secret);
    g_autofree char *encoded = g_base64_encode(signature, sizeof signature);
    ms_json_set(seal, "signature", ms_json_new_string(encoded));
    return seal;
}

MsSealState ms_seal_verify(const MsJson *seal, const char *domain, const char *checksum,
                           const MsSigningKey *key)
{
    g_autofree char *key_id = to_hex(key->public, KEY_ID_BYTES);
    const char *encoded = ms_json_get_string(seal, "signature");
    if (!encoded || g_strcmp0(ms_json_get_string(seal, "key"), key_id) != 0)
        return MS_SEAL_UNSIGNED;

    guchar signature[crypto_sign_BYTES];
    gsize size = 0;
    g_autofree char *text = statement(domain, seal);
    gboolean intact = g_strcmp0(ms_json_get_string(seal, "checksum"), checksum) == 0 &&
                      sodium_base642bin(signature, sizeof signature, encoded, strlen(encoded), NULL,
                                        &size, NULL, sodium_base64_VARIANT_ORIGINAL) == 0 &&
                      size == sizeof signature &&
                      crypto_sign_verify_detached(signature, (const guchar *)text, strlen(text),
                                                  key->public) == 0;
    return intact ? MS_SEAL_OK : MS_SEAL_TAMPERED;
}
