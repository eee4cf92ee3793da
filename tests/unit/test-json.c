#include "base/error.h"
#include "base/json-private.h"

#define ROUNDS 300

static char *reprint(const char *text, MsJsonRules rules, MsJsonStyle style)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(MsJson) value = ms_json_parse(text, -1, rules, &error);
    g_assert_no_error(error);
    return ms_json_print(value, style);
}

static char *random_text(void)
{
    static const gunichar alphabet[] = {'a',  'B',  '"',  '\\', '/',    '\n',
                                        0x1b, 0x7f, 0x9b, 0xe9, 0x1f600};
    GString *text = g_string_new(NULL);
    for (int i = g_test_rand_int_range(0, 8); i > 0; i--)
        g_string_append_unichar(text, alphabet[g_test_rand_int_range(0, G_N_ELEMENTS(alphabet))]);
    return g_string_free(text, FALSE);
}

static MsJson *random_value(int depth)
{
    g_autofree char *text = random_text();
    int kind = g_test_rand_int_range(0, depth > 0 ? 6 : 4);
    if (kind < 4)
        return kind == 0 ? ms_json_new_string(text)
               : kind == 1
                   ? ms_json_new_number(g_test_rand_double_range(-1e18, 1e18) / g_test_rand_int())
               : kind == 2 ? ms_json_build("%i", g_test_rand_bit())
                           : ms_json_new_string(NULL);
    MsJson *container = kind == 4 ? ms_json_new_array() : ms_json_new_object();
    for (int i = g_test_rand_int_range(0, 5); i > 0; i--) {
        g_autofree char *key = random_text();
        if (kind == 4)
            ms_json_append(container, random_value(depth - 1));
        else
            ms_json_set(container, key, random_value(depth - 1));
    }
    return container;
}

static void test_every_style_reads_back_as_the_same_value(void)
{
    for (int round = 0; round < ROUNDS; round++) {
        g_autoptr(MsJson) value = random_value(4);
        for (MsJsonStyle style = MS_JSON_COMPACT; style <= MS_JSON_CANONICAL; style++) {
            g_autofree char *text = ms_json_print(value, style);
            g_autoptr(MsJson) read = ms_json_parse(text, -1, MS_JSON_STRICT, NULL);
            g_assert_nonnull(read);
            g_assert_true(ms_json_equal(value, read));
            g_assert_null(strpbrk(text, "\x1b\x7f"));
        }
    }
}

static void test_no_prefix_of_a_container_parses(void)
{
    for (int round = 0; round < ROUNDS / 10; round++) {
        g_autoptr(MsJson) inner = random_value(3);
        g_autoptr(MsJson) value = ms_json_build("[%p]", inner);
        g_autofree char *text = ms_json_print(value, MS_JSON_COMPACT);
        for (gssize length = 0; text[length]; length++)
            g_assert_null(ms_json_parse(text, length, MS_JSON_STRICT, NULL));
    }
}

/* An object with two arrays that are long enough to be packed, and a short one between them. */
static char *long_lists(void)
{
    g_autoptr(MsJson) list = ms_json_new_array();
    for (int i = 0; i < 12000; i++)
        ms_json_append(list, random_value(2));
    g_autoptr(MsJson) lists = ms_json_build("{'a':%p,'[':[[1]],'b':[{'c':%p}]}", list, list);
    return ms_json_print(lists, MS_JSON_PRETTY);
}

static void assert_written_alike(const MsJson *packed, const MsJson *tree)
{
    for (MsJsonStyle style = MS_JSON_COMPACT; style <= MS_JSON_CANONICAL; style++) {
        g_autofree char *written = ms_json_print(packed, style);
        g_autofree char *expected = ms_json_print(tree, style);
        g_assert_true(g_str_equal(written, expected));
    }
}

static void test_a_packed_array_acts_as_its_tree(void)
{
    g_autofree char *text = long_lists();
    g_autoptr(MsJson) tree = ms_json_parse(text, -1, MS_JSON_STRICT, NULL);
    g_autoptr(MsJson) packed = ms_json_parse(text, -1, MS_JSON_LENIENT, NULL);
    assert_written_alike(packed, tree);

    const guint lengths[] = {0, 1, g_test_rand_int_range(2, 500), G_MAXUINT};
    for (gsize i = 0; i < G_N_ELEMENTS(lengths); i++) {
        g_autoptr(MsJson) cut = ms_json_copy(ms_json_get(packed, "a"));
        g_autoptr(MsJson) expected = ms_json_copy(ms_json_get(tree, "a"));
        ms_json_truncate(cut, lengths[i]);
        ms_json_truncate(expected, lengths[i]);
        g_assert_cmpuint(ms_json_length(cut), ==, ms_json_length(expected));
        g_assert_cmpint(ms_json_has_members(cut), ==, lengths[i] > 0);
        g_assert_nonnull(ms_json_packed_lines(cut));

        ms_json_append(cut, ms_json_new_number(1));
        ms_json_append(expected, ms_json_new_number(1));
        assert_written_alike(cut, expected);
    }
}

static void test_packing_accepts_only_what_a_tree_does(void)
{
    static const char *const damage[] = {",", "]", "[", "}", "\"", "\\", "\xff", "\xef\xbb\xbf",
                                         "1"};
    g_autofree char *whole = long_lists();
    const char *comma = strchr(whole + g_test_rand_int_range(0, 1000), ',');
    for (gsize i = 0; i < G_N_ELEMENTS(damage); i++) {
        g_autoptr(GString) text =
            g_string_insert(g_string_new(whole), comma + 1 - whole, damage[i]);
        g_autoptr(MsJson) tree = ms_json_parse_tree(text->str, text->len, MS_JSON_LENIENT, NULL);
        g_autoptr(MsJson) packed = ms_json_parse(text->str, -1, MS_JSON_LENIENT, NULL);
        g_assert_true(ms_json_equal(packed, tree));
    }
}

static void test_numbers_keep_their_digits(void)
{
    const char *text =
        "[1234567890123460,{\"a\":9007199254740993},7,1.50,-1e3,1234567890123456789]";
    g_autofree char *printed = reprint(text, MS_JSON_LENIENT, MS_JSON_COMPACT);
    g_assert_cmpstr(printed, ==, text);
}

/* Seals that users hold cover exactly these bytes. */
static void test_canonical_form_is_fixed(void)
{
    g_autofree char *printed =
        reprint("\xef\xbb\xbf{ \"b\": [10.0, 1e2, 0.1, 9007199254740993],\r\n \"a\": "
                "\"\\u00e9\\/\\u001b\\n\\u0085\", \"B\": null }",
                MS_JSON_STRICT, MS_JSON_CANONICAL);
    g_assert_cmpstr(
        printed, ==,
        "{\"B\":null,\"a\":\"\xc3\xa9/\\u001b\\n\\u0085\",\"b\":[10,100,0.1,9007199254740993]}");
}

static void test_page_data_is_repaired(void)
{
    g_autofree char *printed =
        reprint("[\"a\\u0000b\",\"\\ud83d\",\"\\ude00\\ud83d\\ude00\",\"\xff\"]", MS_JSON_LENIENT,
                MS_JSON_COMPACT);
    g_assert_cmpstr(printed, ==, "[\"a\uFFFDb\",\"\uFFFD\",\"\uFFFD\U0001F600\",\"\uFFFD\"]");
}

static void test_errors_name_place_and_cause(void)
{
    static const char *const cases[][2] = {
        {"{\"a\":1,\n}", "line 1, column 7: a comma*"},
        {"{\n // no\n}", "line 2, column 2: JSON has no comments"},
        {"{\"a\":1,\"a\":2}", "duplicate key \"a\"*"},
        {"[1] x", "*more text*"},
        {"[01]", "*not a valid number"},
        {"\"\\u0000\"", "*U+0000*"},
        {"\"\\ud800\"", "*surrogate*"},
        {"\"\\d\"", "*unknown escape*"},
        {"\xff\xfe{", "*not UTF-8*"},
        {"  ", "*no JSON value"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(ms_json_parse(cases[i][0], -1, MS_JSON_STRICT, &error));
        if (!g_pattern_match_simple(cases[i][1], error->message))
            g_error("%s gave: %s", cases[i][0], error->message);
    }
}

static void test_depth_limit_is_exact(void)
{
    for (int depth = MS_JSON_MAX_DEPTH; depth <= MS_JSON_MAX_DEPTH + 1; depth++) {
        g_autofree char *open = g_strnfill(depth, '[');
        g_autofree char *close = g_strnfill(depth, ']');
        g_autofree char *text = g_strconcat(open, close, NULL);
        g_autoptr(GError) error = NULL;
        ms_json_free(ms_json_parse(text, -1, MS_JSON_STRICT, &error));
        g_assert_cmpint(ms_error_is(error, "too_deep"), ==, depth > MS_JSON_MAX_DEPTH);
    }
}

static void test_keys_match_by_case(void)
{
    g_autoptr(MsJson) object = ms_json_build("{'URL':%s}", "it's \"x\"");
    g_assert_null(ms_json_get(object, "url"));
    g_assert_cmpstr(ms_json_get_string(object, "URL"), ==, "it's \"x\"");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/json/round-trip", test_every_style_reads_back_as_the_same_value);
    g_test_add_func("/json/prefix", test_no_prefix_of_a_container_parses);
    g_test_add_func("/json/packed", test_a_packed_array_acts_as_its_tree);
    g_test_add_func("/json/packed-damage", test_packing_accepts_only_what_a_tree_does);
    g_test_add_func("/json/digits", test_numbers_keep_their_digits);
    g_test_add_func("/json/canonical", test_canonical_form_is_fixed);
    g_test_add_func("/json/repair", test_page_data_is_repaired);
    g_test_add_func("/json/errors", test_errors_name_place_and_cause);
    g_test_add_func("/json/depth", test_depth_limit_is_exact);
    g_test_add_func("/json/case", test_keys_match_by_case);
    return g_test_run();
}
