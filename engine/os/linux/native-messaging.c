#include "os/posix/native-messaging-private.h"

#include "os/browser-places.h"

static const struct {
    const char *name;
    const char *program;
    const char *folder; /* under the configuration folder */
    const char *flatpak;
    const char *snap_folder; /* under ~/snap */
} brands[] = {
    {"Chrome", "google-chrome-stable", "google-chrome", "com.google.Chrome"},
    {"Chrome Beta", "google-chrome-beta", "google-chrome-beta"},
    {"Chrome Dev", "google-chrome-unstable", "google-chrome-unstable"},
    {"Chrome Canary", "google-chrome-canary", "google-chrome-canary"},
    {"Chrome for Testing", NULL, "google-chrome-for-testing"},
    {"Chromium", "chromium", "chromium", "org.chromium.Chromium", "chromium/common/chromium"},
    {"Edge", "microsoft-edge-stable", "microsoft-edge", "com.microsoft.Edge"},
    {"Edge Beta", "microsoft-edge-beta", "microsoft-edge-beta"},
    {"Edge Dev", "microsoft-edge-dev", "microsoft-edge-dev"},
    {"Brave", "brave-browser", "BraveSoftware/Brave-Browser", "com.brave.Browser",
     "brave/current/.config/BraveSoftware/Brave-Browser"},
    {"Vivaldi", "vivaldi-stable", "vivaldi", "com.vivaldi.Vivaldi"},
};

/* A browser's channels share one folder. */
static const char *system_hosts_of(const char *name)
{
    if (g_str_equal(name, "Chromium"))
        return "/etc/chromium/native-messaging-hosts";
    if (g_str_has_prefix(name, "Chrome") && !g_str_equal(name, "Chrome for Testing"))
        return "/etc/opt/chrome/native-messaging-hosts";
    return g_str_has_prefix(name, "Edge") ? "/etc/opt/edge/native-messaging-hosts" : NULL;
}

/* Takes over `folder`. A browser that has never run has a program and no folder. */
static void add_if_found(GPtrArray *browsers, const char *name, char *folder,
                         const char *confinement, const char *program)
{
    g_autofree char *path = program ? g_find_program_in_path(program) : NULL;
    MsEverydayBrowser browser = {name, folder, confinement,
                                 confinement ? NULL : system_hosts_of(name)};
    if (g_file_test(folder, G_FILE_TEST_IS_DIR) || (path && !ms_browser_confinement(path)))
        g_ptr_array_add(browsers, g_memdup2(&browser, sizeof browser));
    else
        g_free(folder);
}

GPtrArray *ms_everyday_browsers(void)
{
    GPtrArray *browsers = g_ptr_array_new_with_free_func(ms_everyday_browser_free);
    const char *home = g_get_home_dir();
    for (gsize i = 0; i < G_N_ELEMENTS(brands); i++) {
        const char *name = brands[i].name;
        const char *folder = brands[i].folder;
        add_if_found(browsers, name, g_build_filename(g_get_user_config_dir(), folder, NULL), NULL,
                     brands[i].program);
        if (brands[i].flatpak)
            add_if_found(
                browsers, name,
                g_build_filename(home, ".var/app", brands[i].flatpak, "config", folder, NULL),
                "flatpak", NULL);
        if (brands[i].snap_folder)
            add_if_found(browsers, name,
                         g_build_filename(home, "snap", brands[i].snap_folder, NULL), "snap", NULL);
    }
    return browsers;
}
