#include "cookie/scope.h"

#include <math.h>

#define LIST(...) ((const char *const[]){__VA_ARGS__, NULL})
#define FUTURE 4102444800.0

static gboolean has_cookie_of(const MsScope *scope, const char *domain)
{
    g_autoptr(MsCookie) cookie = ms_cookie_new("n", "v", domain, "/");
    return ms_scope_has_cookie(scope, cookie);
}

static MsCookie *add(GPtrArray *cookies, const char *name, const char *value, const char *domain,
                     double expires)
{
    MsCookie *cookie = ms_cookie_new(name, value, domain, "/");
    cookie->expires = expires;
    g_ptr_array_add(cookies, cookie);
    return cookie;
}

static void test_which_hosts_are_a_sites(void)
{
    static const struct {
        const char *site;
        const char *domain;
        gboolean inside;
    } cases[] = {
        {"app.a.test", "app.a.test", TRUE},     {"app.a.test", ".a.test", TRUE},
        {"app.a.test", "x.y.APP.a.test", TRUE}, {"app.a.test", "mail.a.test", FALSE},
        {"app.a.test", ".test", FALSE},         {"a.test", "evila.test", FALSE},
        {"a.test", "a.test.evil.test", FALSE},  {"a.test", "", FALSE},
        {"shop.co.uk", ".co.uk", FALSE},        {"co.uk", "shop.co.uk", FALSE},
        {"me.github.io", ".github.io", FALSE},  {"github.io", "me.github.io", FALSE},
        {"gov.uk", "www.gov.uk", TRUE},         {"localhost", ".localhost", TRUE},
        {"127.0.0.1", "127.0.0.1", TRUE},       {"127.0.0.1", ".0.0.1", FALSE},
        {"0.0.1", "127.0.0.1", FALSE},          {"xn--bcher-kva.test", ".bücher.test", TRUE},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(MsScope) scope = ms_scope_new(cases[i].site, NULL, NULL, NULL);
        if (has_cookie_of(scope, cases[i].domain) != cases[i].inside)
            g_error("wrong for a cookie of \"%s\" at %s", cases[i].domain, cases[i].site);
    }
}

static void test_origins_widen_the_site(void)
{
    g_autoptr(MsScope) scope = ms_scope_new("app.a.test", LIST("www.b.test"), NULL, NULL);
    g_assert_true(has_cookie_of(scope, ".b.test"));
    g_assert_true(ms_scope_has_page(scope, "www.b.test"));
    g_assert_false(ms_scope_has_page(scope, "a.test"));
}

static char *random_host(void)
{
    static const char *const labels[] = {"a", "ba", "www", "co", "github"};
    static const char *const endings[] = {"test", "uk", "io"};
    GString *host = g_string_new(NULL);
    for (int count = g_test_rand_int_range(0, 4); count > 0; count--)
        g_string_append_printf(host, "%s.", labels[g_test_rand_int_range(0, 5)]);
    return g_string_free(g_string_append(host, endings[g_test_rand_int_range(0, 3)]), FALSE);
}

/* Otherwise a Sync would silently bring less than a login does. */
static void test_the_extension_is_asked_for_every_host_of_the_site(void)
{
    for (int round = 0; round < 20000; round++) {
        g_autofree char *site = random_host();
        g_autofree char *host = random_host();
        g_autoptr(MsScope) scope = ms_scope_new(site, NULL, NULL, NULL);
        g_autoptr(MsJson) entries = ms_scope_describe(scope);
        gboolean asked = FALSE;
        ms_json_foreach(entry, entries) {
            const char *domain = ms_json_get_string(entry, "domain");
            g_assert_true(has_cookie_of(scope, domain));
            asked |= ms_json_get_boolean(entry, "subdomains") ? ms_host_is_within(host, domain)
                                                              : g_str_equal(host, domain);
        }
        if (has_cookie_of(scope, host) && !asked)
            g_error("%s is not asked for at %s", host, site);
    }
}

static void test_selection_counts_what_it_leaves_out(void)
{
    g_autoptr(MsScope) scope = ms_scope_new("a.test", NULL, NULL, NULL);
    g_autoptr(GPtrArray) cookies = ms_cookies_new();
    add(cookies, "s", "old", "a.test", 0);
    add(cookies, "s", "other", "b.test", 0);
    add(cookies, "s", "wide", ".a.test", FUTURE);
    add(cookies, "s", "new", "a.test", 0);
    add(cookies, "s", "expired", "a.test", 5);

    MsLeftOut left_out;
    ms_scope_select(scope, cookies, &left_out);
    g_assert_cmpuint(cookies->len, ==, 2);
    g_assert_cmpstr(((MsCookie *)cookies->pdata[0])->value, ==, "new");
    g_assert_cmpstr(((MsCookie *)cookies->pdata[1])->value, ==, "wide");
    g_assert_cmpuint(left_out.foreign, ==, 1);
    g_assert_cmpuint(left_out.expired, ==, 1);
}

static void test_a_login_needs_every_named_cookie(void)
{
    g_autoptr(MsScope) any = ms_scope_new("a.test", NULL, NULL, NULL);
    g_autoptr(MsScope) named = ms_scope_new("a.test", NULL, LIST("sid", "csrf"), NULL);
    g_autoptr(GPtrArray) cookies = ms_cookies_new();
    g_assert_false(ms_scope_finds_login(any, cookies));

    add(cookies, "csrf", "1", "a.test", 0);
    add(cookies, "sid", "", "a.test", 0);
    add(cookies, "sid", "1", "a.test", 0)->cross_site_ancestor = TRUE;
    g_assert_true(isinf(ms_scope_login_expiry(any, cookies)));
    g_assert_false(ms_scope_finds_login(named, cookies));

    add(cookies, "sid", "1", ".a.test", FUTURE);
    g_assert_cmpfloat(ms_scope_login_expiry(named, cookies), ==, FUTURE);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/scope/hosts", test_which_hosts_are_a_sites);
    g_test_add_func("/scope/origins", test_origins_widen_the_site);
    g_test_add_func("/scope/describe", test_the_extension_is_asked_for_every_host_of_the_site);
    g_test_add_func("/scope/select", test_selection_counts_what_it_leaves_out);
    g_test_add_func("/scope/login", test_a_login_needs_every_named_cookie);
    return g_test_run();
}
