#include "base/error.h"
#include "base/url.h"
#include "plugin/args.h"
#include "plugin/display.h"
#include "plugin/fill.h"
#include "plugin/origin.h"
#include "plugin/result.h"
#include "plugin/seal.h"
#include "plugin/template.h"

#define ROUNDS 2000

/* Parses JSON in which ' stands for ". */
static MsJson *parse(const char *text)
{
    g_autofree char *quoted = g_strdelimit(g_strdup(text), "'", '"');
    g_autoptr(GError) error = NULL;
    MsJson *value = ms_json_parse(quoted, -1, MS_JSON_STRICT, &error);
    g_assert_no_error(error);
    return value;
}

static MsPlugin *plugin_with(const char *commands, GError **error)
{
    g_autofree char *text = g_strdup_printf(
        "{'description':'','base_url':'https://a.test','auth':{'login_url':'/login/',"
        "'wall_urls':['https://sso.test/']},'display':{'a':{'template':'A'}},'commands':{%s}}",
        commands);
    return ms_plugin_new("a.test", parse(text), error);
}

static char *awkward_text(void)
{
    static const char *const pieces[] = {"/",   "..", ".",    "?",  "#",  "@",   ":",   "\\",
                                         "%2e", "%s", "{id}", "\"", "'",  " ",   "&",   "\n",
                                         "é",   "]",  "7",    "a",  "//", "b.c", "{?a}"};
    GString *text = g_string_new(NULL);
    for (int count = g_test_rand_int_range(1, 7); count > 0; count--)
        g_string_append(text, pieces[g_test_rand_int_range(0, G_N_ELEMENTS(pieces))]);
    return g_string_free(text, FALSE);
}

static void test_a_value_is_never_searched_for_names(void)
{
    for (int round = 0; round < ROUNDS; round++) {
        g_autofree char *value = awkward_text();
        g_autoptr(MsJson) values = ms_json_build("{'a':%s,'id':'x'}", value);
        g_autoptr(GString) text = g_string_new(NULL);
        ms_template_fill(text, "{ {a}|{id}{none}{1}", values, NULL);
        g_autofree char *expected = g_strconcat("{ ", value, "|x{1}", NULL);
        g_assert_cmpstr(text->str, ==, expected);
    }
}

static void test_a_value_stays_in_its_place_in_a_url(void)
{
    g_autoptr(MsPlugin) plugin = plugin_with("'a':{'url':'/'}", NULL);
    for (int round = 0; round < ROUNDS; round++) {
        g_autofree char *value = awkward_text();
        g_autoptr(MsJson) values = ms_json_build("{'a':%s}", value);
        g_autoptr(GError) error = NULL;
        g_autofree char *url =
            ms_plugin_url(plugin, round % 2 ? "{a}?q={a}" : "/{+a}?q={a}", values, &error);
        if (!url) {
            g_assert_cmpint(ms_error_get_code(error), ==, MS_ERROR_USAGE);
            g_assert_nonnull(strchr(value, '.'));
            continue;
        }
        g_autoptr(GUri) parsed = ms_url_parse(url, NULL);
        g_autofree char *path = g_uri_unescape_string(g_uri_get_path(parsed) + 1, NULL);
        g_autofree char *query = g_uri_unescape_string(g_uri_get_query(parsed) + 2, NULL);
        g_assert_cmpstr(g_uri_get_host(parsed), ==, "a.test");
        g_assert_cmpstr(path, ==, value);
        g_assert_cmpstr(query, ==, value);
    }
}

static void test_a_value_stays_text_in_a_locator(void)
{
    g_autoptr(MsPlugin) plugin = plugin_with("'a':{'url':'/','args':[{'name':'a'}]}", NULL);
    g_autoptr(MsJson) locator = parse("[{'selector':'{a}','text':['{a}']}]");
    for (int round = 0; round < ROUNDS; round++) {
        g_autofree char *value = awkward_text();
        g_autoptr(MsJson) values = ms_json_build("{'a':%s}", value);
        g_autoptr(MsJson) filled = ms_locator_fill(plugin->commands->pdata[0], locator, values);
        const MsJson *sought = ms_json_first(filled);
        g_assert_cmpstr(ms_json_string(ms_json_first(ms_json_get(sought, "text"))), ==, value);
        g_assert_true(g_regex_match_simple("\\A(?!\\d)([a-z0-9é]|\\\\[0-9a-f]+ )+\\z",
                                           ms_json_get_string(sought, "selector"), 0, 0));
    }
}

static void test_which_pages_are_the_login(void)
{
    g_autoptr(MsPlugin) plugin = plugin_with("'a':{'url':'/'}", NULL);
    g_assert_true(ms_plugin_is_login_page(plugin, "https://www.a.test/login?next=/"));
    g_assert_true(ms_plugin_is_login_page(plugin, "https://a.test/login/two"));
    g_assert_true(ms_plugin_is_login_page(plugin, "https://sso.test/any"));
    g_assert_false(ms_plugin_is_login_page(plugin, "https://a.test/loginov"));
    g_assert_false(ms_plugin_is_login_page(plugin, "https://a.test/?to=/login"));
    g_assert_false(ms_plugin_is_login_page(plugin, "https://b.test/login"));
    g_assert_false(ms_plugin_is_login_page(plugin, "about:blank"));
}

static void test_a_command_inherits_what_it_does_not_give(void)
{
    g_autoptr(MsPlugin) plugin =
        plugin_with("'c':{'extends':'b','wait':null},'b':{'extends':'a','url':'/b'},"
                    "'a':{'url':'/a','wait':'li','wait_timeout':3}",
                    NULL);
    const MsPluginCommand *last = ms_plugin_command(plugin, "c");
    g_assert_cmpstr(ms_json_string(ms_plugin_command(plugin, "b")->wait), ==, "li");
    g_assert_cmpstr(last->urls[0], ==, "/b");
    g_assert_null(last->wait);
    g_assert_cmpfloat(last->wait_timeout, ==, 3);
    g_assert_cmpstr(last->display.template, ==, "A");
}

static void test_mistakes_are_placed(void)
{
    static const char *const cases[][2] = {
        {"'a':{'extends':'a'}", "commands.a.extends: is circular"},
        {"'a':{'extends':'b'}", "commands.a.extends: b is a missing"},
        {"'a':{}", "commands.a.url: is required"},
        {"'a':{'url':['/','//b.test/']}", "commands.a.url: "},
        {"'a':{'url':'/','args':[{'name':'n','pattern':'('}]}", "commands.a.args[0].pattern: "},
        {"'a':{'url':'/','mode':'fetch','paging':{'scroll':'li'}}", "commands.a.mode: "},
        {"'a':{'url':'/','actions':[{'click':'a','sends':true}]}", "commands.a.actions[0].sends: "},
        {"'a':{'url':'/','intent':'write','evidence':{'done':'p'}}", "commands.a.evidence: "},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(plugin_with(cases[i][0], &error));
        g_autofree char *start = g_strndup(error->message, strlen(cases[i][1]));
        g_assert_cmpstr(start, ==, cases[i][1]);
    }
}

static void test_a_pattern_matches_the_whole_value(void)
{
    g_autoptr(MsPlugin) plugin =
        plugin_with("'a':{'url':['/{user}/{id}','/{id}'],"
                    "'args':[{'name':'id','pattern':['[0-9]+','(?<user>[a-z]+)/(?<id>[0-9]+)']}]}",
                    NULL);
    static const char *const cases[][2] = {{" 12\n", "https://a.test/12"},
                                           {"bo/7", "https://a.test/bo/7"},
                                           {"12x", NULL},
                                           {"1\n2", NULL}};
    const MsPluginCommand *command = ms_plugin_command(plugin, "a");
    g_assert_cmpuint(command->args->len, ==, 1);
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(MsJson) given = ms_json_build("{'id':%s}", cases[i][0]);
        g_autoptr(MsJson) values = ms_args_complete(command, given, NULL);
        g_autofree char *url = values ? ms_plugin_command_url(plugin, command, values, NULL) : NULL;
        g_assert_cmpstr(url, ==, cases[i][1]);
    }
}

static void test_which_values_fit_a_shape(void)
{
    static const char *const cases[][3] = {
        {"string", "''", "7"},
        {"string?", "null", "[]"},
        {"url", "'https://a.test'", "'/a'"},
        {"time", "'2026-01-02'", "'2 hours ago'"},
        {"time", "'2026-01-02T03:04:05Z'", "'2026-01-02T03:04:05'"},
        {"integer", "-3", "1.5"},
        {"number", "1.5", "'1'"},
        {"boolean", "false", "null"},
        {"list", "[]", "{}"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(MsJson) shape = ms_json_build("{'a':%s}", cases[i][0]);
        g_autofree char *text = g_strdup_printf("[{'a':%s},{'a':%s}]", cases[i][1], cases[i][2]);
        g_autoptr(MsJson) items = parse(text);
        g_autofree char *flaw = ms_result_find_flaw(shape, items);
        g_assert_true(flaw && strstr(flaw, "item 2"));
    }
}

static void test_an_optional_part_needs_all_of_its_fields(void)
{
    g_autoptr(MsJson) items = parse("[{'a':'{?x}','b':0,'c':1},{'a':'y','b':null,'c':1}]");
    g_autoptr(GString) text = g_string_new(NULL);
    ms_display_append(text, &(MsDisplay){"{a}{? ({b}/{c})} {?"}, items);
    g_assert_cmpstr(text->str, ==, "{?x} (0/1) {?\ny {?\n");
}

static void test_a_seal_holds_only_for_what_was_signed(void)
{
    MsSigningKey key;
    MsSigningKey other;
    crypto_sign_keypair(key.public, key.secret);
    crypto_sign_keypair(other.public, other.secret);
    g_autoptr(MsJson) document = parse("{'a':1,'b':['é']}");
    g_autoptr(MsJson) respelled = parse("{ 'b': ['\\u00e9'], 'a': 1 }");
    g_autofree char *checksum = ms_seal_checksum(document);
    g_autofree char *same = ms_seal_checksum(respelled);
    g_autoptr(MsJson) seal =
        ms_seal_new("a.test", checksum, &(MsProvenance){"local"}, "2026-01-02", &key);

    g_assert_cmpint(ms_seal_verify(seal, "a.test", same, &key), ==, MS_SEAL_OK);
    g_assert_cmpint(ms_seal_verify(seal, "a.test", "0", &key), ==, MS_SEAL_TAMPERED);
    g_assert_cmpint(ms_seal_verify(seal, "b.test", checksum, &key), ==, MS_SEAL_TAMPERED);
    g_assert_cmpint(ms_seal_verify(seal, "a.test", checksum, &other), ==, MS_SEAL_UNSIGNED);
    ms_json_set(seal, "source", ms_json_new_string("bundled"));
    g_assert_cmpint(ms_seal_verify(seal, "a.test", checksum, &key), ==, MS_SEAL_TAMPERED);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_assert_cmpint(sodium_init(), >=, 0);
    g_test_add_func("/plugin/one-pass", test_a_value_is_never_searched_for_names);
    g_test_add_func("/plugin/url-values", test_a_value_stays_in_its_place_in_a_url);
    g_test_add_func("/plugin/locator-values", test_a_value_stays_text_in_a_locator);
    g_test_add_func("/plugin/login-pages", test_which_pages_are_the_login);
    g_test_add_func("/plugin/extends", test_a_command_inherits_what_it_does_not_give);
    g_test_add_func("/plugin/mistakes", test_mistakes_are_placed);
    g_test_add_func("/plugin/patterns", test_a_pattern_matches_the_whole_value);
    g_test_add_func("/plugin/shapes", test_which_values_fit_a_shape);
    g_test_add_func("/plugin/optional-parts", test_an_optional_part_needs_all_of_its_fields);
    g_test_add_func("/plugin/seal", test_a_seal_holds_only_for_what_was_signed);
    return g_test_run();
}
