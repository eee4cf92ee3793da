#include "command/parse.h"

static char *read_some_input(G_GNUC_UNUSED const MsHost *host, G_GNUC_UNUSED GError **error)
{
    return g_strdup("input");
}

static void test_every_example_parses_as_its_command(void)
{
    for (const MsCommand *const *command = ms_commands(); *command; command++) {
        g_assert_true((*command)->hidden || (*command)->examples);
        for (const char *const *example = (*command)->examples; example && *example; example++) {
            /* What follows a redirection is the shell's. */
            g_auto(GStrv) line = g_regex_split_simple(" [<>|] (?=[^']*$)", *example, 0, 0);
            g_auto(GStrv) argv = NULL;
            g_assert_true(g_shell_parse_argv(line[0], NULL, &argv, NULL));
            MsHost host = {.read_input = read_some_input};
            g_autoptr(MsCall) call = ms_call_new(&host);
            g_autoptr(GError) error = NULL;
            if (!ms_call_parse(call, (const char *const *)argv, &error))
                g_error("%s: %s", *example, error->message);
            g_assert_true(call->command == *command);
        }
    }
}

/* The parser must step over an option before it knows the command. */
static void test_an_option_has_one_arity_everywhere(void)
{
    g_autoptr(GHashTable) first_use = g_hash_table_new(g_str_hash, g_str_equal);
    for (const MsCommand *const *command = ms_commands(); *command; command++) {
        g_autoptr(GPtrArray) params = ms_command_params(*command, TRUE);
        for (guint i = 0; i < params->len; i++) {
            const MsParam *param = params->pdata[i];
            const MsParam *other = g_hash_table_lookup(first_use, param->name);
            if (other && (other->type == MS_PARAM_FLAG) != (param->type == MS_PARAM_FLAG))
                g_error("--%s of \"%s\" differs from another command's", param->name,
                        (*command)->path);
            g_hash_table_insert(first_use, (gpointer)param->name, (gpointer)param);
        }
    }
}

static void test_the_order_of_options_does_not_matter(void)
{
    const char *pieces[][2] = {
        {"--wait", "browse"}, {"--json"}, {"--timeout=2m"}, {"--eval", "-1"}, {"--viewport", "1x1"},
    };
    for (int round = 0; round < 200; round++) {
        const char *positionals[] = {"browse", "a.test", NULL};
        g_autoptr(GPtrArray) argv = g_ptr_array_new();
        guint next_positional = 0;
        guint start = g_test_rand_int_range(0, G_N_ELEMENTS(pieces));
        for (guint used = 0; used < G_N_ELEMENTS(pieces) || positionals[next_positional];) {
            if (positionals[next_positional] &&
                (used == G_N_ELEMENTS(pieces) || g_test_rand_bit())) {
                g_ptr_array_add(argv, (gpointer)positionals[next_positional++]);
                continue;
            }
            const char **piece = pieces[(start + used++) % G_N_ELEMENTS(pieces)];
            for (int i = 0; i < 2 && piece[i]; i++)
                g_ptr_array_add(argv, (gpointer)piece[i]);
        }
        g_ptr_array_add(argv, NULL);

        MsHost host = {0};
        g_autoptr(MsCall) call = ms_call_new(&host);
        g_assert_true(ms_call_parse(call, (const char *const *)argv->pdata, NULL));
        g_assert_cmpstr(ms_call_string(call, "url"), ==, "https://a.test");
        g_assert_cmpstr(ms_call_string(call, "wait"), ==, "browse");
        g_assert_cmpstr(ms_call_string(call, "eval"), ==, "-1");
        g_assert_cmpfloat(ms_call_number(call, "timeout"), ==, 120);
        g_assert_cmpint(call->format, ==, MS_FORMAT_JSON);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/table/examples", test_every_example_parses_as_its_command);
    g_test_add_func("/table/arity", test_an_option_has_one_arity_everywhere);
    g_test_add_func("/table/order", test_the_order_of_options_does_not_matter);
    return g_test_run();
}
