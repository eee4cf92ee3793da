#include "plugin/release.h"

#define ROUNDS 500

typedef struct {
    char *key;
    GString *text;
} Signed;

static Signed sign_one(void)
{
    guchar seed[crypto_sign_SEEDBYTES] = {1};
    MsSigningKey key;
    crypto_sign_seed_keypair(key.public, key.secret, seed);
    MsJson *document = ms_json_build("{'description':'d','base_url':'https://a.test',"
                                     "'commands':{'top':{'url':'/','extract_js':'[]'}}}");
    g_autofree char *checksum = ms_seal_checksum(document);
    g_autoptr(MsJson) release = ms_json_build(
        "{'domain':'a.test','version':3,'source':'dev','publisher':'@ada','checksum':%s}",
        checksum);
    ms_release_sign(release, &key);
    ms_json_set(release, "plugin", document);

    Signed made = {g_base64_encode(key.public, sizeof key.public), g_string_new(NULL)};
    ms_json_write(made.text, release, MS_JSON_COMPACT);
    return made;
}

static void test_no_altered_release_is_accepted(void)
{
    Signed made = sign_one();
    g_autofree char *key = made.key;
    g_autoptr(GString) genuine = made.text;
    g_autoptr(MsRelease) release = ms_release_read(genuine, "a.test", key, NULL);
    g_assert_nonnull(release);
    g_assert_cmpint(release->version, ==, 3);

    for (int round = 0; round < ROUNDS; round++) {
        g_autoptr(GString) text = g_string_new(genuine->str);
        int at = g_test_rand_int_range(0, (int)text->len);
        if (round % 3 == 0)
            g_string_truncate(text, at);
        else if (round % 3 == 1)
            g_string_erase(text, at, 1);
        else
            text->str[at] = (char)(text->str[at] ^ g_test_rand_int_range(1, 256));
        g_autoptr(GError) error = NULL;
        g_autoptr(MsRelease) altered = ms_release_read(text, "a.test", key, &error);
        g_assert_null(altered);
        g_assert_nonnull(error);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_assert_cmpint(sodium_init(), >=, 0);
    g_test_add_func("/release/altered", test_no_altered_release_is_accepted);
    return g_test_run();
}
