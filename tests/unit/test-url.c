#include "base/deadline.h"
#include "base/url.h"

static void check_pairs(const char *const (*cases)[2], gsize count,
                        char *(*read)(const char *, GError **))
{
    for (gsize i = 0; i < count; i++) {
        g_autofree char *result = read(cases[i][0], NULL);
        g_assert_cmpstr(result, ==, cases[i][1]);
    }
}

static void test_domains_as_people_type_them(void)
{
    static const char *const cases[][2] = {
        {"X.com", "x.com"},
        {"https://WWW.Reddit.com/", "reddit.com"},
        {"localhost:8080", "localhost"},
        {"www.com", "www.com"},
        {"b\u00fccher.example", "xn--bcher-kva.example"},
        {"a.test.", "a.test"},
        {"a.test/path", NULL},
        {"a.test@evil.test", NULL},
        {"a.test\\@evil.test", NULL},
        {"a.test;", NULL},
        {"..", NULL},
        {"ftp://a.test", NULL},
        {"", NULL},
    };
    check_pairs(cases, G_N_ELEMENTS(cases), ms_domain_parse);
}

static void test_a_domain_is_always_a_plain_file_name(void)
{
    static const char *const pieces[] = {"a", ".", "..", "/", "\\",     "%2f",   "%2e",
                                         "@", ":", " ",  "-", "\uff0f", "\u3002"};
    for (int round = 0; round < 5000; round++) {
        g_autoptr(GString) text = g_string_new(NULL);
        for (int i = g_test_rand_int_range(1, 6); i > 0; i--)
            g_string_append(text, pieces[g_test_rand_int_range(0, G_N_ELEMENTS(pieces))]);
        g_autofree char *domain = ms_domain_parse(text->str, NULL);
        if (!domain)
            continue;
        g_assert_null(strpbrk(domain, "/\\ %@"));
        g_assert_cmpint(*domain, !=, '.');
        g_autofree char *again = ms_domain_parse(domain, NULL);
        g_assert_cmpstr(again, ==, domain);
    }
}

static void test_addresses_are_completed(void)
{
    static const char *const cases[][2] = {
        {"example.com/a?u=http://b", "https://example.com/a?u=http://b"},
        {"localhost:3000", "http://localhost:3000"},
        {"127.0.0.1", "http://127.0.0.1"},
        {"127.example.com", "https://127.example.com"},
        {"file:///a", "file:///a"},
        {"https://a.test;.evil.test/", NULL},
        {"javascript:alert(1)", NULL},
        {"mailto:a@b.test", NULL},
        {"chrome://settings", NULL},
    };
    check_pairs(cases, G_N_ELEMENTS(cases), ms_url_from_user);
}

static void test_messages_hide_secrets_in_urls(void)
{
    g_autofree char *shown = ms_url_for_display("https://me:pw@a.test/p?token=1#key");
    g_assert_cmpstr(shown, ==, "https://a.test/p");
}

static void test_durations(void)
{
    static const char *const refused[] = {"",    "0",   "-1",   "1x",  "s",
                                          "nan", "inf", "0x10", "1e3", " 1"};
    double seconds = 0;
    g_assert_true(ms_duration_parse("500ms", &seconds, NULL) && seconds == 0.5);
    g_assert_true(ms_duration_parse("1.5", &seconds, NULL) && seconds == 1.5);
    g_assert_true(ms_duration_parse("2m", &seconds, NULL) && seconds == 120);
    for (gsize i = 0; i < G_N_ELEMENTS(refused); i++)
        g_assert_false(ms_duration_parse(refused[i], &seconds, NULL));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/url/domains", test_domains_as_people_type_them);
    g_test_add_func("/url/file-name", test_a_domain_is_always_a_plain_file_name);
    g_test_add_func("/url/addresses", test_addresses_are_completed);
    g_test_add_func("/url/display", test_messages_hide_secrets_in_urls);
    g_test_add_func("/url/durations", test_durations);
    return g_test_run();
}
