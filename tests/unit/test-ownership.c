#include "browser/ownership.h"

#define FOLDER "/x/work"
#define FLAG "--user-data-dir=" FOLDER

static MsOwnership decide(gboolean uses_folder, const char *const *arguments)
{
    return ms_ownership_decide(&(MsProcessFacts){TRUE, arguments, uses_folder}, FOLDER);
}

#define ARGUMENTS(...) ((const char *const[]){__VA_ARGS__, NULL})

static void test_ours_in_both_forms(void)
{
    g_assert_cmpint(decide(TRUE, ARGUMENTS("chrome", FLAG, "--headless")), ==, MS_OWNER_OWNED);
    g_assert_cmpint(decide(TRUE, ARGUMENTS("chrome " FLAG " --headless")), ==, MS_OWNER_OWNED);
    g_assert_cmpint(decide(TRUE, ARGUMENTS("chrome " FLAG " about:blank")), ==, MS_OWNER_OWNED);
}

static void test_neighbours_are_foreign(void)
{
    g_assert_cmpint(decide(FALSE, ARGUMENTS("chrome " FLAG "2 --x")), ==, MS_OWNER_FOREIGN);
    g_assert_cmpint(decide(FALSE, ARGUMENTS("chrome " FLAG " 2 --x")), ==, MS_OWNER_FOREIGN);
    g_assert_cmpint(decide(TRUE, ARGUMENTS("node", "note " FLAG " --x")), ==, MS_OWNER_FOREIGN);
    g_assert_cmpint(decide(TRUE, ARGUMENTS("chrome --no" FLAG)), ==, MS_OWNER_FOREIGN);
}

static void test_a_claim_alone_proves_nothing(void)
{
    g_assert_cmpint(decide(FALSE, ARGUMENTS("node", FLAG)), ==, MS_OWNER_UNKNOWN);
    g_assert_cmpint(decide(FALSE, ARGUMENTS("node " FLAG " --x")), ==, MS_OWNER_UNKNOWN);
    g_assert_cmpint(decide(TRUE, NULL), ==, MS_OWNER_UNKNOWN);
}

static void test_another_account_is_never_ours(void)
{
    MsProcessFacts facts = {FALSE, ARGUMENTS("chrome", FLAG), TRUE};
    g_assert_cmpint(ms_ownership_decide(&facts, FOLDER), ==, MS_OWNER_FOREIGN);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/ownership/ours", test_ours_in_both_forms);
    g_test_add_func("/ownership/neighbours", test_neighbours_are_foreign);
    g_test_add_func("/ownership/claim", test_a_claim_alone_proves_nothing);
    g_test_add_func("/ownership/account", test_another_account_is_never_ours);
    return g_test_run();
}
