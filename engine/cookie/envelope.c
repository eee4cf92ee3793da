#include "cookie/envelope.h"

#include "base/crypto.h"
#include "base/error.h"
#include "cookie/cookie-json.h"

#define MAGIC "MSSNAP"
#define VERSION 1
#define DIGEST_SIZE 8
#define TAG_SIZE crypto_aead_xchacha20poly1305_ietf_ABYTES

typedef struct {
    char magic[sizeof MAGIC - 1];
    guint8 version;
    guint8 key_id[DIGEST_SIZE];
    guint8 nonce[crypto_aead_xchacha20poly1305_ietf_NPUBBYTES];
} Header;

G_STATIC_ASSERT(sizeof(Header) == 39);
G_STATIC_ASSERT(sizeof(MsKey) == crypto_aead_xchacha20poly1305_ietf_KEYBYTES);

#define OVERHEAD (sizeof(Header) + TAG_SIZE + DIGEST_SIZE)

static void digest(guint8 out[DIGEST_SIZE], const void *data, gsize size)
{
    guint8 hash[crypto_generichash_BYTES];
    ms_crypto_start();
    crypto_generichash(hash, sizeof hash, data, size, NULL, 0);
    memcpy(out, hash, DIGEST_SIZE);
}

static gboolean has_digest(const void *data, gsize size, const guint8 expected[DIGEST_SIZE])
{
    guint8 actual[DIGEST_SIZE];
    digest(actual, data, size);
    return memcmp(actual, expected, DIGEST_SIZE) == 0;
}

MsKey *ms_key_new(void)
{
    MsKey *key = g_new(MsKey, 1);
    ms_crypto_start();
    crypto_aead_xchacha20poly1305_ietf_keygen(key->bytes);
    return key;
}

void ms_key_free(MsKey *key)
{
    sodium_memzero(key, sizeof *key);
    g_free(key);
}

char *ms_key_id(const MsKey *key)
{
    guint8 id[DIGEST_SIZE];
    char text[2 * DIGEST_SIZE + 1];
    digest(id, key, sizeof *key);
    return g_strdup(sodium_bin2hex(text, sizeof text, id, sizeof id));
}

static GByteArray *associated_data(const Header *header, const char *profile, const char *domain)
{
    GByteArray *data = g_byte_array_append(g_byte_array_new(), (guint8 *)header, sizeof *header);
    g_byte_array_append(data, (const guint8 *)profile, strlen(profile) + 1);
    return g_byte_array_append(data, (const guint8 *)domain, strlen(domain) + 1);
}

/* Enough for the JSON of most cookies: a buffer that grows leaves a copy of itself behind. */
static gsize room_for(const GPtrArray *cookies)
{
    gsize room = 0;
    for (guint i = 0; i < cookies->len; i++)
        room += 512 + 2 * strlen(((const MsCookie *)cookies->pdata[i])->value);
    return room;
}

/* One at a time, since a tree of them all would be several times the size of the text. */
static MsSecretBuffer *write_cookies(const GPtrArray *cookies)
{
    GString *text = g_string_append_c(g_string_sized_new(room_for(cookies)), '[');
    for (guint i = 0; i < cookies->len; i++) {
        g_autoptr(MsSecretJson) cookie = ms_cookie_to_json(cookies->pdata[i]);
        ms_json_write(g_string_append(text, i > 0 ? "," : ""), cookie, MS_JSON_COMPACT);
    }
    return g_string_append_c(text, ']');
}

GBytes *ms_envelope_seal(const MsKey *key, const char *profile, const char *domain,
                         const GPtrArray *cookies)
{
    g_autoptr(MsSecretBuffer) plain = write_cookies(cookies);

    Header header = {MAGIC, VERSION};
    digest(header.key_id, key, sizeof *key);
    randombytes_buf(header.nonce, sizeof header.nonce);
    g_autoptr(GByteArray) associated = associated_data(&header, profile, domain);

    gsize size = plain->len + OVERHEAD;
    guint8 *bytes = memcpy(g_malloc(size), &header, sizeof header);
    crypto_aead_xchacha20poly1305_ietf_encrypt(bytes + sizeof header, NULL, (guint8 *)plain->str,
                                               plain->len, associated->data, associated->len, NULL,
                                               header.nonce, key->bytes);
    digest(bytes + size - DIGEST_SIZE, bytes, size - DIGEST_SIZE);
    return g_bytes_new_take(bytes, size);
}

static gboolean check_outside(const MsKey *key, const guint8 *bytes, gsize size, GError **error)
{
    const Header *header = (const Header *)bytes;
    if (size < sizeof header->magic || memcmp(header->magic, MAGIC, sizeof header->magic) != 0)
        return ms_fail(error, MS_ERROR_FAILED, "not_a_snapshot", "it is not an encrypted snapshot");
    if (size < OVERHEAD || !has_digest(bytes, size - DIGEST_SIZE, bytes + size - DIGEST_SIZE))
        return ms_fail(error, MS_ERROR_FAILED, "damaged_snapshot", "it is damaged");
    if (header->version != VERSION)
        return ms_fail(error, MS_ERROR_FAILED, "newer_snapshot",
                       "it is from a newer MonoSurf (format %d)", header->version);
    return has_digest(key, sizeof *key, header->key_id) ||
           ms_fail(error, MS_ERROR_FAILED, "wrong_key", "it was encrypted with another key");
}

GPtrArray *ms_envelope_open(const MsKey *key, const char *profile, const char *domain,
                            GBytes *envelope, GError **error)
{
    gsize size = 0;
    const guint8 *bytes = g_bytes_get_data(envelope, &size);
    if (!check_outside(key, bytes, size, error))
        return NULL;

    const Header *header = (const Header *)bytes;
    g_autoptr(GByteArray) associated = associated_data(header, profile, domain);
    g_autoptr(MsSecretBuffer) plain = g_string_set_size(g_string_new(NULL), size - OVERHEAD);
    if (crypto_aead_xchacha20poly1305_ietf_decrypt(
            (guint8 *)plain->str, NULL, NULL, bytes + sizeof *header, plain->len + TAG_SIZE,
            associated->data, associated->len, header->nonce, key->bytes) != 0) {
        ms_error_set(error, MS_ERROR_FAILED, "swapped_snapshot",
                     "it was saved for another site or profile, or has been altered");
        return NULL;
    }
    g_autoptr(MsSecretJson) json =
        ms_json_parse(plain->str, (gssize)plain->len, MS_JSON_STRICT, error);
    return json ? ms_cookies_from_json(json, error) : NULL;
}
