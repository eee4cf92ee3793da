#include "base/error.h"
#include "cookie/cookie-file.h"
#include "cookie/cookie-json.h"

#define ROUNDS 2000

/* JSON may be written with ' for ". */
static GPtrArray *try_parse(const char *text, GError **error)
{
    g_autofree char *quoted = g_strdelimit(g_strdup(text), "'", '"');
    return ms_cookie_file_parse(quoted, strlen(quoted), error);
}

static MsCookie *parse_one(const char *text)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) cookies = try_parse(text, &error);
    g_assert_no_error(error);
    g_assert_cmpuint(cookies->len, ==, 1);
    return g_ptr_array_steal_index(cookies, 0);
}

static MsCookie *parse_members(const char *members)
{
    g_autofree char *text =
        g_strdup_printf("[{'name':'n','value':'v','domain':'a.test',%s}]", members);
    return parse_one(text);
}

static char *print_one(const MsCookie *cookie)
{
    g_autoptr(GPtrArray) cookies = g_ptr_array_new();
    g_ptr_array_add(cookies, (gpointer)cookie);
    g_autoptr(MsSecretJson) json = ms_cookies_to_json(cookies);
    return g_strdelimit(ms_json_print(ms_json_first(json), MS_JSON_CANONICAL), "\"", '\'');
}

static void assert_same(const MsCookie *a, const MsCookie *b)
{
    g_autofree char *first = ms_cookie_identity(a);
    g_autofree char *second = ms_cookie_identity(b);
    g_assert_cmpstr(first, ==, second);
    g_assert_cmpstr(a->value, ==, b->value);
    g_assert_cmpint(a->secure, ==, b->secure);
    g_assert_cmpint(a->http_only, ==, b->http_only);
    g_assert_cmpint(a->same_site, ==, b->same_site);
    g_assert_cmpfloat(a->expires, ==, b->expires);
}

static void test_every_format_gives_the_same_cookie(void)
{
    static const char *const files[] = {
        "#HttpOnly_.a.test\tTRUE\t/app\tTRUE\t4102444800.5\tsid\ta=b c",
        "\xef\xbb\xbf# Netscape HTTP Cookie File\r\n\r\n"
        "  #HttpOnly_A.TEST:8443\ttrue\t/app\tTrue\t4102444800.5\tsid\ta=b c\t\r\n\r\n",
        "# old Mac\r#HttpOnly_.a.test\tFALSE\t/app\tTRUE\t4102444800.5\tsid\ta=b c\r",
        "[{'name':'sid','value':'a=b c','domain':'a.test','hostOnly':false,'path':'/app',"
        "'secure':true,'httpOnly':true,'sameSite':null,'expirationDate':4102444800.5,'id':1}]",
        "\xef\xbb\xbf\n{'origins':[],'cookies':[{'name':'sid','value':'a=b c','domain':'.a.test',"
        "'path':'/app','secure':true,'httpOnly':true,'expires':4102444800.5}]}",
    };
    for (gsize i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autoptr(MsCookie) cookie = parse_one(files[i]);
        g_autofree char *printed = print_one(cookie);
        g_assert_cmpstr(printed, ==,
                        "{'domain':'.a.test','expires':4102444800.5,'httpOnly':true,'name':'sid',"
                        "'path':'/app','secure':true,'url':'https://a.test','value':'a=b c'}");
    }
}

static void test_plain_session_cookie_gains_no_attribute(void)
{
    static const char *const members[] = {"'expires':-1", "'expires':0", "'expirationDate':null",
                                          "'session':true,'expirationDate':5", "'partitionKey':{}"};
    for (gsize i = 0; i < G_N_ELEMENTS(members); i++) {
        g_autoptr(MsCookie) cookie = parse_members(members[i]);
        g_autofree char *printed = print_one(cookie);
        g_assert_cmpstr(printed, ==,
                        "{'domain':'a.test','httpOnly':false,'name':'n','path':'/',"
                        "'secure':false,'url':'http://a.test','value':'v'}");
    }
    g_autoptr(MsCookie) trimmed = parse_one("[::1]\tFALSE\t/\tFALSE\t\tempty\n");
    g_assert_cmpstr(trimmed->host, ==, "::1");
    g_assert_cmpstr(trimmed->value, ==, "");
    g_assert_cmpfloat(trimmed->expires, ==, 0);
}

static void test_same_site_words(void)
{
    static const char *const cases[][2] = {
        {"'secure':true,'sameSite':'no_restriction'", "'sameSite':'None'"},
        {"'secure':true,'sameSite':'None'", "'sameSite':'None'"},
        {"'sameSite':'lax'", "'sameSite':'Lax'"},
        {"'sameSite':'strict'", "'sameSite':'Strict'"},
        {"'sameSite':'unspecified'", "'path':'/','secure'"},
        {"'sameSite':'no_restriction'", "'path':'/','secure'"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(MsCookie) cookie = parse_members(cases[i][0]);
        g_autofree char *printed = print_one(cookie);
        g_assert_nonnull(strstr(printed, cases[i][1]));
    }
}

static void test_partition_key_is_written_whole_from_either_shape(void)
{
    static const char *const cases[][2] = {
        {"'https://a.test'", "false,'topLevelSite':'https://a.test'}"},
        {"'https://b.test'", "true,'topLevelSite':'https://b.test'}"},
        {"'https://a.test','_crHasCrossSiteAncestor':true",
         "true,'topLevelSite':'https://a.test'}"},
        {"{'topLevelSite':'https://a.test'}", "false,'topLevelSite':'https://a.test'}"},
        {"{'topLevelSite':'https://a.test','hasCrossSiteAncestor':true}",
         "true,'topLevelSite':'https://a.test'}"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *members = g_strconcat("'secure':true,'partitionKey':", cases[i][0], NULL);
        g_autoptr(MsCookie) cookie = parse_members(members);
        g_autofree char *printed = print_one(cookie);
        g_autofree char *key = g_strconcat("{'hasCrossSiteAncestor':", cases[i][1], NULL);
        g_assert_nonnull(strstr(printed, key));
    }
}

static void test_errors_name_the_place_and_no_value(void)
{
    static const char *const cases[][2] = {
        {"#\r\na.test FALSE / FALSE 0 sid SECRET", "line 2: *separated by tabs"},
        {"sid=SECRET; theme=dark", "line 1: *neither JSON nor*"},
        {"a.test\tFALSE\t/\tFALSE\t0\tsid\tSECRET\tmore", "line 1: *7 fields*"},
        {"a.test\tSECRET\t/\tFALSE\t0\tsid\tv", "line 1: *TRUE or FALSE"},
        {"a.test\tTRUE\t/\tFALSE\tSECRET\tsid\tv", "line 1: the fifth field*"},
        {"\xff\xfe#", "line 1: *UTF-8"},
        {"{'sid':'SECRET'}", "\"cookies\" must be an array"},
        {"[{'name':'sid','value':'SECRET'}]", "cookie 1: \"domain\" must be a string"},
        {"[{'name':'n','value':'SECRET','domain':'a','secure':'yes'}]", "*\"secure\" must be*"},
        {"[{'name':'n','value':'v','domain':'a','sameSite':'SECRET'}]", "*\"sameSite\" must be*"},
        {"[{'name':'n','value':'v','domain':'a','expires':1e999}]", "*\"expires\" must be*"},
        {"[{'name':'n','value':'v','domain':'a','partitionKey':7}]", "*\"partitionKey\" must*"},
        {"[{'name':'n','value':'SECRET", "line 1, column *"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(try_parse(cases[i][0], &error));
        if (!g_pattern_match_simple(cases[i][1], error->message))
            g_error("\"%s\" does not match \"%s\"", error->message, cases[i][1]);
        g_assert_null(strstr(error->message, "SECRET"));
    }
}

static void test_check_refuses_what_a_browser_would(void)
{
    g_autofree char *largest = g_strnfill(4095, 'x');
    const struct {
        MsCookie cookie;
        gboolean valid;
    } cases[] = {
        {{"n", largest, "a.test", TRUE, "/"}, TRUE},
        {{"nn", largest, "a.test", TRUE, "/"}, FALSE},
        {{"", "nameless", "a.test", TRUE, "/"}, TRUE},
        {{"n=SECRET", "v", "a.test", TRUE, "/"}, FALSE},
        {{"n", "SECRET;x", "a.test", TRUE, "/"}, FALSE},
        {{"n", "SECRET\n", "a.test", TRUE, "/"}, FALSE},
        {{"n", "v", "a.test", TRUE, "app"}, FALSE},
        {{"__Host-n", "v", "a.test", TRUE, "/", TRUE}, TRUE},
        {{"__Host-n", "v", "a.test", FALSE, "/", TRUE}, FALSE},
        {{"__Http-n", "v", "a.test", TRUE, "/", TRUE}, FALSE},
        {{"__Host-Http-n", "v", "a.test", TRUE, "/", TRUE}, FALSE},
        {{"__Host-Http-n", "v", "a.test", TRUE, "/", TRUE, TRUE}, TRUE},
        {{"__Host-n", "v", "a.test", TRUE, "/app", TRUE}, FALSE},
        {{"__secure-n", "v", "a.test", FALSE, "/", FALSE}, FALSE},
        {{"n", "v", "a.test", TRUE, "/", .partition = "https://a.test"}, FALSE},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_cmpint(ms_cookie_check(&cases[i].cookie, &error), ==, cases[i].valid);
        g_assert_true(!error || !strstr(error->message, "SECRET"));
    }
}

static char *random_text(const char *alphabet, int least, int most)
{
    char *text = g_strnfill(g_test_rand_int_range(least, most + 1), ' ');
    for (char *at = text; *at; at++)
        *at = alphabet[g_test_rand_int_range(0, (int)strlen(alphabet))];
    return text;
}

static void test_random_cookies_survive_json(void)
{
    for (int round = 0; round < ROUNDS; round++) {
        g_autofree char *name = random_text("ab_-#[", 1, 8);
        g_autofree char *value = random_text("ab=\"'\\%{} ", 0, 20);
        MsCookie *cookie = ms_cookie_new(name, value, g_test_rand_bit() ? ".a.test" : "a.test",
                                         g_test_rand_bit() ? "/" : "/app");
        cookie->secure = g_test_rand_bit();
        cookie->http_only = g_test_rand_bit();
        cookie->expires = g_test_rand_bit() ? g_test_rand_double_range(1, 1e11) : 0;
        cookie->same_site = cookie->secure ? g_test_rand_int_range(0, 4) : MS_SAME_SITE_LAX;
        cookie->partition = g_test_rand_bit() ? g_strdup("https://a.test") : NULL;
        cookie->cross_site_ancestor = cookie->partition && g_test_rand_bit();
        g_autoptr(GPtrArray) cookies = ms_cookies_new();
        g_ptr_array_add(cookies, cookie);

        g_autoptr(MsSecretJson) json = ms_cookies_to_json(cookies);
        g_autofree char *text = ms_json_print(json, MS_JSON_PRETTY);
        g_autoptr(GPtrArray) again = ms_cookie_file_parse(text, strlen(text), NULL);
        assert_same(cookie, again->pdata[0]);
    }
}

static void test_mangled_files_give_cookies_or_an_error(void)
{
    static const char *const samples[] = {
        "# c\r\n#HttpOnly_.a.test\tTRUE\t/\tTRUE\t1\tn\tv\n[::1]\tFALSE\t/\tFALSE\t0\tn\n",
        "[{\"name\":\"n\",\"value\":\"v\",\"domain\":\"[::1]\",\"partitionKey\":\"https://a\"}]",
    };
    for (int round = 0; round < ROUNDS; round++) {
        const char *sample = samples[round % 2];
        int length = g_test_rand_int_range(1, (int)strlen(sample) + 1);
        g_autofree char *text = g_memdup2(sample, length);
        text[g_test_rand_int_range(0, length)] = (char)g_test_rand_int_range(0, 256);
        g_autoptr(GError) error = NULL;
        g_autoptr(GPtrArray) cookies = ms_cookie_file_parse(text, length, &error);
        g_assert_true((cookies == NULL) == (error != NULL));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/cookie/formats-agree", test_every_format_gives_the_same_cookie);
    g_test_add_func("/cookie/session", test_plain_session_cookie_gains_no_attribute);
    g_test_add_func("/cookie/same-site", test_same_site_words);
    g_test_add_func("/cookie/partition", test_partition_key_is_written_whole_from_either_shape);
    g_test_add_func("/cookie/errors", test_errors_name_the_place_and_no_value);
    g_test_add_func("/cookie/check", test_check_refuses_what_a_browser_would);
    g_test_add_func("/cookie/round-trip", test_random_cookies_survive_json);
    g_test_add_func("/cookie/mangled", test_mangled_files_give_cookies_or_an_error);
    return g_test_run();
}
