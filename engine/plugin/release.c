#include "plugin/release.h"

#include "base/crypto.h"
#include "base/error.h"

#define FORMAT 1

const char *const ms_release_sources[] = {MS_SOURCE_DEV, "partner", MS_SOURCE_OPERATOR, NULL};

int ms_release_rank(const char *source)
{
    for (int rank = 0; source && ms_release_sources[rank]; rank++)
        if (g_str_equal(ms_release_sources[rank], source))
            return rank;
    return -1;
}

static gboolean decode(guchar *bytes, gsize size, const char *base64)
{
    gsize decoded = 0;
    return sodium_base642bin(bytes, size, base64, strlen(base64), " \r\n", &decoded, NULL,
                             sodium_base64_VARIANT_ORIGINAL) == 0 &&
           decoded == size;
}

char *ms_release_key_parse(const char *text, GError **error)
{
    guchar key[crypto_sign_PUBLICKEYBYTES];
    if (decode(key, sizeof key, text))
        return g_base64_encode(key, sizeof key);
    ms_error_set(error, MS_ERROR_USAGE, "usage",
                 "the key is not an Ed25519 public key, which is 44 characters of base64");
    ms_error_set_hint(error, "Ask the registry's operator for what `monosurf-registry key` prints");
    return NULL;
}

/* What is signed. The label keeps a release from passing for a seal, or the other way round. */
static char *statement(const MsJson *claims)
{
    g_autoptr(MsJson) whole = ms_json_build("['monosurf plugin release',%p]", claims);
    return ms_json_print(whole, MS_JSON_CANONICAL);
}

void ms_release_sign(MsJson *claims, const MsSigningKey *key)
{
    ms_json_set(claims, "format", ms_json_new_number(FORMAT));
    g_autofree char *text = statement(claims);
    guchar signature[crypto_sign_BYTES];
    crypto_sign_detached(signature, NULL, (const guchar *)text, strlen(text), key->secret);
    g_autofree char *encoded = g_base64_encode(signature, sizeof signature);
    ms_json_set(claims, "signature", ms_json_new_string(encoded));
}

static gboolean take_signature(MsJson *claims, const char *key, GError **error)
{
    g_autoptr(MsJson) encoded = ms_json_take(claims, "signature");
    if (!ms_json_string(encoded))
        return ms_fail(error, MS_ERROR_REFUSED, "unsigned_release", "it is not signed");

    ms_crypto_start();
    guchar public[crypto_sign_PUBLICKEYBYTES];
    guchar signature[crypto_sign_BYTES];
    g_autofree char *text = statement(claims);
    return (decode(public, sizeof public, key) &&
            decode(signature, sizeof signature, ms_json_string(encoded)) &&
            crypto_sign_verify_detached(signature, (const guchar *)text, strlen(text), public) ==
                0) ||
           ms_fail(error, MS_ERROR_REFUSED, "forged_release",
                   "its signature was not made with the registry's key, or not for this release");
}

static gboolean read_claims(MsRelease *release, const char *domain, GError **error)
{
    const MsJson *claims = release->claims;
    double version = ms_json_get_number(claims, "version", 0);
    release->version = version <= G_MAXINT && version >= 1 ? (int)version : 0;
    release->source = ms_json_get_string(claims, "source");
    release->publisher = ms_json_get_string(claims, "publisher");
    release->checksum = ms_json_get_string(claims, "checksum");
    const char *signed_for = ms_json_get_string(claims, "domain");

    if (ms_json_get_number(claims, "format", 0) != FORMAT || !signed_for || !release->version ||
        ms_release_rank(release->source) < 0 || !release->publisher || !release->checksum) {
        ms_error_set(error, MS_ERROR_FAILED, "newer_release", "it is in an unknown format");
        return ms_hint(error, "Upgrade MonoSurf");
    }
    return g_str_equal(signed_for, domain) || ms_fail(error, MS_ERROR_REFUSED, "swapped_release",
                                                      "it is the plugin for %s", signed_for);
}

static MsRelease *read_signed(const GString *text, const char *domain, const char *key,
                              MsJson **document, GError **error)
{
    g_autoptr(MsRelease) release = g_new0(MsRelease, 1);
    release->text = g_strdup(text->str);
    release->claims = ms_json_parse(text->str, (gssize)text->len, MS_JSON_STRICT, error);
    *document = ms_json_take(release->claims, "plugin");
    if (release->claims && take_signature(release->claims, key, error) &&
        read_claims(release, domain, error))
        return g_steal_pointer(&release);
    return NULL;
}

MsRelease *ms_release_read_receipt(const GString *text, const char *domain, const char *key,
                                   GError **error)
{
    g_autoptr(MsJson) document = NULL;
    return read_signed(text, domain, key, &document, error);
}

MsRelease *ms_release_read(const GString *text, const char *domain, const char *key, GError **error)
{
    g_autoptr(MsJson) document = NULL;
    g_autoptr(MsRelease) release = read_signed(text, domain, key, &document, error);
    if (!release)
        return NULL;
    g_autofree char *checksum = ms_seal_checksum(document);
    if (!g_str_equal(checksum, release->checksum)) {
        ms_error_set(error, MS_ERROR_REFUSED, "forged_release",
                     "its content is not what the registry signed");
        return NULL;
    }
    release->plugin = ms_plugin_new(domain, g_steal_pointer(&document), error);
    return release->plugin ? g_steal_pointer(&release) : NULL;
}

void ms_release_free(MsRelease *release)
{
    g_clear_pointer(&release->plugin, ms_plugin_free);
    ms_json_free(release->claims);
    g_free(release->text);
    g_free(release);
}
