/* The engine holds that file only on macOS. */
#include "os/macos/formats.c" // NOLINT(bugprone-suspicious-include)

static GString *answer_for(const char *const *arguments, int padding)
{
    int count = (int)g_strv_length((GStrv)arguments);
    GString *answer = g_string_new_len((const char *)&count, sizeof count);
    g_string_append(answer, "/Applications/A B.app/Contents/MacOS/A B");
    for (int i = 0; i <= padding; i++)
        g_string_append_c(answer, '\0');
    for (; *arguments; arguments++)
        g_string_append_len(answer, *arguments, (gssize)strlen(*arguments) + 1);
    return answer;
}

static void test_arguments_exclude_the_environment(void)
{
    const char *const arguments[] = {"A B", "", "--user-data-dir=/x/work 2", NULL};
    for (int padding = 0; padding < 8; padding++) {
        g_autoptr(GString) answer = answer_for(arguments, padding);
        g_string_append_len(answer, "--user-data-dir=/x/work", sizeof "--user-data-dir=/x/work");
        g_auto(GStrv) parsed = ms_macos_parse_arguments(answer->str, answer->len);
        g_assert_cmpstrv(parsed, arguments);
    }
}

/* Half of "/x/work 2" would name another profile. */
static void test_cut_arguments_are_refused(void)
{
    g_autoptr(GString) answer = answer_for((const char *[]){"a", "/x/work 2", NULL}, 3);
    for (gsize size = 0; size < answer->len; size++) {
        g_autofree char *cut = g_memdup2(answer->str, size);
        g_assert_null(ms_macos_parse_arguments(cut, size));
    }
}

static void test_random_arguments_stay_within_the_answer(void)
{
    for (int round = 0; round < 5000; round++) {
        int count = g_test_rand_int_range(-1, 6);
        gsize size = sizeof count + g_test_rand_int_range(0, 16);
        g_autofree char *answer = g_malloc(size);
        memcpy(answer, &count, sizeof count);
        for (gsize i = sizeof count; i < size; i++)
            answer[i] = g_test_rand_bit() ? 'a' : '\0';
        g_auto(GStrv) parsed = ms_macos_parse_arguments(answer, size);
        g_autofree char *joined = parsed ? g_strjoinv(" ", parsed) : NULL;
        g_assert_true(!parsed || ((int)g_strv_length(parsed) == count && strlen(joined) < size));
    }
}

static void test_team(void)
{
    static const char *const cases[][2] = {
        {"Executable=/a\nTeamIdentifier=EQHXZ8M8AV\nRuntime Version=15.0.0\n", "EQHXZ8M8AV"},
        {"Executable=/a\nSignature=adhoc\nTeamIdentifier=not set\n", NULL},
        {"Executable=/a\nTeamIdentifier=EQHXZ8M8AV\n/b\nTeamIdentifier=not set\n", NULL},
        {"Executable=/a\nTeamIdentifier=EQHXZ", NULL},
        {"/a: code object is not signed at all\n", NULL},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *team = ms_macos_parse_team(cases[i][0]);
        g_assert_cmpstr(team, ==, cases[i][1]);
    }
}

static void test_security_line_is_one_command(void)
{
    g_autofree char *line = ms_macos_security_line((const char *[]){"add", "-l", "a b's", NULL});
    g_assert_cmpstr(line, ==, "\"add\" \"-l\" \"a b's\"\n");
    g_assert_null(ms_macos_security_line((const char *[]){"add", "a\ndelete", NULL}));
    g_assert_null(ms_macos_security_line((const char *[]){"add", "a\" \"-A", NULL}));
    g_assert_null(ms_macos_security_line((const char *[]){"add", "a\\", NULL}));
}

static void collect_string(GMarkupParseContext *context, const char *text, gsize length,
                           gpointer strings, G_GNUC_UNUSED GError **error)
{
    if (g_str_equal(g_markup_parse_context_get_element(context), "string"))
        g_string_append_printf(strings, "%.*s|", (int)length, text);
}

static void test_launch_agent_keeps_text_as_text(void)
{
    const char *const argv[] = {"/R&D </string>/tray", "--hidden", NULL};
    g_autofree char *list = ms_macos_launch_agent("a.b", argv, "/é <data>");
    g_autoptr(GString) strings = g_string_new(NULL);
    GMarkupParser parser = {.text = collect_string};
    g_autoptr(GMarkupParseContext) context = g_markup_parse_context_new(&parser, 0, strings, NULL);
    g_assert_true(g_markup_parse_context_parse(context, list, -1, NULL));
    g_assert_true(g_markup_parse_context_end_parse(context, NULL));
    g_assert_cmpstr(strings->str, ==,
                    "a.b|/R&D </string>/tray|--hidden|/é <data>|Aqua|Interactive|");
}

static void test_lasting_path(void)
{
    static const char *const cases[][2] = {
        {"/opt/homebrew/Cellar/monosurf/0.1.0_1/bin/monosurf",
         "/opt/homebrew/opt/monosurf/bin/monosurf"},
        {"/Applications/MonoSurf.app/Contents/MacOS/monosurf",
         "/Applications/MonoSurf.app/Contents/MacOS/monosurf"},
        {"/Cellar/monosurf/monosurf", "/Cellar/monosurf/monosurf"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *path = ms_macos_lasting_path(cases[i][0]);
        g_assert_cmpstr(path, ==, cases[i][1]);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/macos/arguments/environment", test_arguments_exclude_the_environment);
    g_test_add_func("/macos/arguments/cut", test_cut_arguments_are_refused);
    g_test_add_func("/macos/arguments/random", test_random_arguments_stay_within_the_answer);
    g_test_add_func("/macos/team", test_team);
    g_test_add_func("/macos/security-line", test_security_line_is_one_command);
    g_test_add_func("/macos/launch-agent", test_launch_agent_keeps_text_as_text);
    g_test_add_func("/macos/lasting-path", test_lasting_path);
    return g_test_run();
}
