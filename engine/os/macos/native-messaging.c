#include "os/posix/native-messaging-private.h"

#include "os/system.h"

static const struct {
    const char *name;
    const char *folder;      /* under Application Support */
    const char *application; /* if it is there, the browser counts before its first run */
} brands[] = {
    {"Chrome", "Google/Chrome", "Google Chrome.app"},
    {"Chrome Beta", "Google/Chrome Beta", "Google Chrome Beta.app"},
    {"Chrome Dev", "Google/Chrome Dev", "Google Chrome Dev.app"},
    {"Chrome Canary", "Google/Chrome Canary", "Google Chrome Canary.app"},
    {"Chrome for Testing", "Google/Chrome for Testing"},
    {"Chromium", "Chromium", "Chromium.app"},
    {"Edge", "Microsoft Edge", "Microsoft Edge.app"},
    {"Edge Beta", "Microsoft Edge Beta", "Microsoft Edge Beta.app"},
    {"Edge Dev", "Microsoft Edge Dev", "Microsoft Edge Dev.app"},
    {"Brave", "BraveSoftware/Brave-Browser", "Brave Browser.app"},
    /* Brave looks for hosts in Chrome's folder. */
    {"Brave", "Google/Chrome", "Brave Browser.app"},
    {"Vivaldi", "Vivaldi", "Vivaldi.app"},
};

static gboolean is_installed(const char *application)
{
    g_autofree char *shared = g_build_filename("/Applications", application, NULL);
    g_autofree char *own = g_build_filename(g_get_home_dir(), shared, NULL);
    return g_file_test(shared, G_FILE_TEST_IS_DIR) || g_file_test(own, G_FILE_TEST_IS_DIR);
}

GPtrArray *ms_everyday_browsers(void)
{
    GPtrArray *browsers = g_ptr_array_new_with_free_func(ms_everyday_browser_free);
    g_autoptr(GHashTable) listed = g_hash_table_new(g_str_hash, g_str_equal);
    for (gsize i = 0; i < G_N_ELEMENTS(brands); i++) {
        g_autofree char *folder = g_build_filename(ms_system_data_folder(), brands[i].folder, NULL);
        gboolean found = g_file_test(folder, G_FILE_TEST_IS_DIR) ||
                         (brands[i].application && is_installed(brands[i].application));
        if (!found || !g_hash_table_add(listed, (gpointer)brands[i].folder))
            continue;
        MsEverydayBrowser browser = {brands[i].name, g_steal_pointer(&folder)};
        g_ptr_array_add(browsers, g_memdup2(&browser, sizeof browser));
    }
    return browsers;
}
