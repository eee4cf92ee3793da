#include "base/error.h"
#include "page/step/keys.h"

#define PICK(array) (array)[g_test_rand_int_range(0, G_N_ELEMENTS(array))]

static void append_in_any_case(GString *text, const char *name)
{
    for (; *name; name++)
        g_string_append_c(text,
                          g_test_rand_bit() ? g_ascii_toupper(*name) : g_ascii_tolower(*name));
}

static void test_any_spelling_of_a_chord_is_that_chord(void)
{
    static const struct {
        const char *name;
        int bit;
    } modifiers[] = {{"Alt+", 1},  {"Option+", 1}, {"Control+", 2}, {"Ctrl+", 2},
                     {"Meta+", 4}, {"Cmd+", 4},    {"Shift+", 8}};
    static const struct {
        const char *name;
        int code;
        gboolean types;
    } keys[] = {{"Enter", 13, TRUE}, {"Return", 13, TRUE}, {"Esc", 27},     {"Left", 37},
                {"Insert", 45},      {"F1", 112},          {"F12", 123},    {"Space", 32, TRUE},
                {"v", 86, TRUE},     {"f", 70, TRUE},      {"7", 55, TRUE}, {"+", 187, TRUE},
                {"\u00e9", 0, TRUE}};
    for (int round = 0; round < 5000; round++) {
        g_autoptr(GString) text = g_string_new(NULL);
        int held = 0;
        for (int count = g_test_rand_int_range(0, 4); count > 0; count--) {
            int chosen = g_test_rand_int_range(0, G_N_ELEMENTS(modifiers));
            append_in_any_case(text, modifiers[chosen].name);
            held |= modifiers[chosen].bit;
        }
        int chosen = g_test_rand_int_range(0, G_N_ELEMENTS(keys));
        int code = keys[chosen].code;
        append_in_any_case(text, keys[chosen].name);

        g_autoptr(MsJson) key = ms_key_parse(text->str, NULL);
        g_assert_cmpfloat(ms_json_get_number(key, "modifiers", -1), ==, held);
        g_assert_cmpfloat(ms_json_get_number(key, "windowsVirtualKeyCode", -1), ==, code);
        g_assert_cmpint(*ms_json_get_string(key, "text") != 0, ==,
                        keys[chosen].types && !(held & 7));
        g_assert_cmpint(ms_key_pastes(key), ==,
                        (code == 86 && held & 6) || (code == 45 && held & 8));
    }
}

static void test_shift_gives_the_upper_character_of_a_key(void)
{
    static const char *const chords[][3] = {
        {"Shift+1", "!", "Digit1"}, {"Shift+/", "?", "Slash"},     {"?", "?", "Slash"},
        {"Shift+a", "A", "KeyA"},   {"Shift+Space", " ", "Space"}, {"Shift++", "+", "Equal"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(chords); i++) {
        g_autoptr(MsJson) key = ms_key_parse(chords[i][0], NULL);
        g_assert_cmpstr(ms_json_get_string(key, "text"), ==, chords[i][1]);
        g_assert_cmpstr(ms_json_get_string(key, "code"), ==, chords[i][2]);
    }
}

static void test_noise_is_one_key_or_a_usage_error(void)
{
    static const char *const pieces[] = {"Ctrl", "Shift", "+", "+", "F",      "0",         "1",
                                         "3",    "-",     " ", "a", "\u00df", "\U0001F600"};
    for (int round = 0; round < 20000; round++) {
        g_autoptr(GString) text = g_string_new(NULL);
        for (int count = g_test_rand_int_range(0, 5); count > 0; count--)
            g_string_append(text, PICK(pieces));
        g_autoptr(GError) error = NULL;
        g_autoptr(MsJson) key = ms_key_parse(text->str, &error);
        g_assert_cmpint(key == NULL, ==, ms_error_is(error, "usage"));
        if (!key)
            continue;
        /* The name that it reports is a name for the same key. */
        g_autoptr(MsJson) again = ms_key_parse(ms_json_get_string(key, "key"), NULL);
        g_assert_cmpstr(ms_json_get_string(again, "code"), ==, ms_json_get_string(key, "code"));
        g_assert_cmpint(g_utf8_strlen(ms_json_get_string(key, "text"), -1), <=, 1);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/keys/any-spelling", test_any_spelling_of_a_chord_is_that_chord);
    g_test_add_func("/keys/shift", test_shift_gives_the_upper_character_of_a_key);
    g_test_add_func("/keys/noise", test_noise_is_one_key_or_a_usage_error);
    return g_test_run();
}
