#include "page/evidence/mask.h"

static void test_secrets_go_and_the_rest_stays(void)
{
    static const char *const bodies[][2] = {
        {"user=ada&user%5BPassword%5D=x&next=%2F", "user=ada&user%5BPassword%5D=***&next=%2F"},
        {"{\"a\":[{\"newPwd\":1}],\"author\":2}", "{\"a\":[{\"newPwd\":\"***\"}],\"author\":2}"},
        {"[{\"name\":\"pass\",\"value\":\"x\"}]", "[{\"name\":\"pass\",\"value\":\"***\"}]"},
        {"v=%7B%22password%22%3A1%7D&q=password", "v=***&q=password"},
        {"{\"query\":\"login(password: 1)\"}", "{\"query\":\"***\"}"},
        {"<login><Password>x</Password></login>", "***"},
        {"{\"password\": \"cut off", "***"},
        {"--b\r\nname=\"pw\"\r\n\r\nx\r\n--b--", "--b\r\nname=\"pw\"\r\n\r\n***\r\n--b--"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(bodies); i++) {
        g_autofree char *masked = ms_mask_body(bodies[i][0]);
        g_assert_cmpstr(masked, ==, bodies[i][1]);
    }
    g_autofree char *url = ms_mask_url("https://ada:x@a.test/@b?p=2&api_key=x#access_token=x");
    g_assert_cmpstr(url, ==, "https://***@a.test/@b?p=2&api_key=***#access_token=***");
}

static void append_noise(GString *text)
{
    static const char *const pieces[] = {"a", "=", "&", "%",    "%3D",   "?",
                                         "#", "{", "}", "[",    "\"",    ":",
                                         "@", "/", "-", "\r\n", "token", "\u00e9"};
    for (int count = g_test_rand_int_range(0, 12); count > 0; count--)
        g_string_append(text, pieces[g_test_rand_int_range(0, G_N_ELEMENTS(pieces))]);
}

static void test_no_neighbour_uncovers_a_password(void)
{
    for (int round = 0; round < 5000; round++) {
        g_autoptr(GString) text = g_string_new("https://a.test/?");
        append_noise(text);
        append_noise(g_string_append(text, "&password=SECRET&"));
        g_autofree char *url = ms_mask_url(text->str);
        g_autofree char *body = ms_mask_body(strchr(text->str, '?') + 1);
        g_assert_null(strstr(url, "SECRET"));
        g_assert_null(strstr(body, "SECRET"));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/mask/secrets-go", test_secrets_go_and_the_rest_stays);
    g_test_add_func("/mask/no-neighbour-uncovers", test_no_neighbour_uncovers_a_password);
    return g_test_run();
}
