#include "page/evidence/passwords.h"

static MsPasswords *knowing(const char *password)
{
    MsPasswords *passwords = ms_passwords_new();
    g_autoptr(MsJson) params = ms_json_build("{'payload':%s}", password);
    ms_passwords_feed(passwords, "Runtime.bindingCalled", params);
    return passwords;
}

static void test_a_short_one_counts_only_on_its_own(void)
{
    g_autoptr(MsPasswords) passwords = knowing("test");
    g_autofree char *masked =
        ms_passwords_mask(passwords, "https://a.test/test?p=test&q=tests&j=%22test%22");
    g_assert_cmpstr(masked, ==, "https://a.test/test?p=***&q=tests&j=%22***%22");
}

static char *in_json(const char *text)
{
    g_autoptr(GString) quoted = g_string_new(NULL);
    ms_json_write_string(quoted, text);
    return g_strndup(quoted->str + 1, quoted->len - 2);
}

static char *in_url(const char *text)
{
    return g_uri_escape_string(text, NULL, FALSE);
}

static char *in_form(const char *text)
{
    return g_strdelimit(g_uri_escape_string(text, " ", FALSE), " ", '+');
}

static void test_every_spelling_is_found(void)
{
    static const char *const pieces[] = {"a", "2", "5", "%", " ", "+", "\"", "\\", "&", "\u00e9"};
    for (int round = 0; round < 5000; round++) {
        g_autoptr(GString) password = g_string_new(NULL);
        for (int count = g_test_rand_int_range(1, 12); count > 0; count--)
            g_string_append(password, pieces[g_test_rand_int_range(0, G_N_ELEMENTS(pieces))]);
        g_autoptr(MsPasswords) passwords = knowing(password->str);
        g_autofree char *spelled =
            g_test_rand_bit() ? in_json(password->str) : g_strdup(password->str);
        for (int layers = 0; layers < 3; layers++) {
            g_autofree char *text = g_strconcat("x=", spelled, ";", NULL);
            g_autofree char *masked = ms_passwords_mask(passwords, text);
            g_assert_cmpstr(masked, ==, "x=***;");
            g_autofree char *inner = spelled;
            spelled = g_test_rand_bit() ? in_url(inner) : in_form(inner);
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/passwords/short", test_a_short_one_counts_only_on_its_own);
    g_test_add_func("/passwords/spellings", test_every_spelling_is_found);
    return g_test_run();
}
