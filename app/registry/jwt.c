#include "jwt.h"

/* {"alg":"HS256","typ":"JWT"} */
#define HEADER "eyJhbGciOiJIUzI1NiIsInR5cCI6IkpXVCJ9."
#define BASE64URL sodium_base64_VARIANT_URLSAFE_NO_PADDING

static char *encode(const void *bytes, gsize size)
{
    gsize room = sodium_base64_encoded_len(size, BASE64URL);
    return sodium_bin2base64(g_malloc(room), room, bytes, size, BASE64URL);
}

static char *token_for(const char *payload, const guchar *key)
{
    g_autofree char *text = g_strconcat(HEADER, payload, NULL);
    guchar mac[crypto_auth_hmacsha256_BYTES];
    crypto_auth_hmacsha256(mac, (const guchar *)text, strlen(text), key);
    g_autofree char *signature = encode(mac, sizeof mac);
    return g_strconcat(text, ".", signature, NULL);
}

char *ms_jwt_sign(const MsJson *claims, const guchar key[crypto_auth_hmacsha256_KEYBYTES])
{
    g_autofree char *text = ms_json_print(claims, MS_JSON_COMPACT);
    g_autofree char *payload = encode(text, strlen(text));
    return token_for(payload, key);
}

MsJson *ms_jwt_verify(const char *token, const guchar key[crypto_auth_hmacsha256_KEYBYTES])
{
    if (!g_str_has_prefix(token, HEADER))
        return NULL;
    const char *start = token + strlen(HEADER);
    gsize length = strcspn(start, ".");
    g_autofree char *payload = g_strndup(start, length);
    g_autofree char *genuine = token_for(payload, key);
    if (strlen(genuine) != strlen(token) || sodium_memcmp(genuine, token, strlen(token)) != 0)
        return NULL;

    g_autofree char *text = g_malloc0(length + 1);
    if (sodium_base642bin((guchar *)text, length, payload, length, NULL, NULL, NULL, BASE64URL))
        return NULL;
    return ms_json_parse(text, -1, MS_JSON_STRICT, NULL);
}
