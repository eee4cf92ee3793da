#include "os/native-messaging.h"

#include "base/file.h"
#include "os/browser-places.h"
#include "os/manifest.h"
#include "os/path.h"
#include "os/system.h"
#include "os/windows/link/link.h"
#include "os/windows/registry.h"

/* Every browser without a key of its own reads Chrome's. */
#define CHROME "Google\\Chrome"

static const struct {
    const char *name;
    const char *kind;   /* in ms_browser_places */
    const char *folder; /* under the local application data */
    const char *key;    /* under HKEY_CURRENT_USER\Software */
} brands[] = {
    {"Chrome", "chrome", "Google\\Chrome", CHROME},
    {"Chrome Beta", "chrome-beta", "Google\\Chrome Beta", CHROME},
    {"Chrome Dev", "chrome-dev", "Google\\Chrome Dev", CHROME},
    {"Chrome Canary", NULL, "Google\\Chrome SxS", CHROME},
    {"Chromium", "chromium", "Chromium", "Chromium"},
    {"Edge", "edge", "Microsoft\\Edge", "Microsoft\\Edge"},
    {"Edge Beta", NULL, "Microsoft\\Edge Beta", "Microsoft\\Edge"},
    {"Edge Dev", NULL, "Microsoft\\Edge Dev", "Microsoft\\Edge"},
    {"Brave", "brave", "BraveSoftware\\Brave-Browser", CHROME},
    {"Vivaldi", NULL, "Vivaldi", CHROME},
};

static char *data_folder_of(gsize brand)
{
    return g_build_filename(ms_system_data_folder(), brands[brand].folder, "User Data", NULL);
}

static void browser_free(gpointer data)
{
    MsEverydayBrowser *browser = data;
    g_free(browser->data_folder);
    g_free(browser);
}

static gboolean is_installed(const char *kind)
{
    for (const MsBrowserPlace *place = ms_browser_places; place->kind; place++) {
        g_auto(GStrv) programs =
            g_strcmp0(place->kind, kind) == 0 ? ms_browser_place_search(place) : NULL;
        if (programs && *programs)
            return TRUE;
    }
    return FALSE;
}

GPtrArray *ms_everyday_browsers(void)
{
    GPtrArray *browsers = g_ptr_array_new_with_free_func(browser_free);
    for (gsize i = 0; i < G_N_ELEMENTS(brands); i++) {
        g_autofree char *folder = data_folder_of(i);
        if (!g_file_test(folder, G_FILE_TEST_IS_DIR) && !is_installed(brands[i].kind))
            continue;
        MsEverydayBrowser browser = {brands[i].name, g_steal_pointer(&folder)};
        g_ptr_array_add(browsers, g_memdup2(&browser, sizeof browser));
    }
    return browsers;
}

static gboolean have_same_contents(const char *path, const char *other)
{
    g_autoptr(GString) first = ms_file_read(path, MS_MIB, NULL);
    g_autoptr(GString) second = ms_file_read(other, MS_MIB, NULL);
    return first && second && g_string_equal(first, second);
}

gboolean ms_program_link(const char *program, const char *link, GError **error)
{
    g_autofree char *note = g_strconcat(link, MS_LINK_TARGET_SUFFIX, NULL);
    g_autofree char *original = ms_system_program_path("monosurf-link");
    if (!ms_file_store(note, program, -1, error))
        return FALSE;
    /* A program that is running cannot be replaced. */
    if (have_same_contents(original, link))
        return TRUE;
    g_autoptr(GString) code = ms_file_read(original, MS_MIB, error);
    return code && ms_file_store(link, code->str, (gssize)code->len, error);
}

static char *key_of(const char *manifest)
{
    g_autofree char *hosts = g_path_get_dirname(manifest);
    g_autofree char *folder = g_path_get_dirname(hosts);
    const char *vendor = CHROME;
    for (gsize i = 0; i < G_N_ELEMENTS(brands); i++) {
        g_autofree char *known = data_folder_of(i);
        if (ms_path_is_same(known, folder))
            vendor = brands[i].key;
    }
    g_autofree char *name = g_path_get_basename(manifest);
    return g_strdup_printf("Software\\%s\\NativeMessagingHosts\\%.*s", vendor,
                           (int)(strlen(name) - strlen(".json")), name);
}

static char *registered_for(const char *manifest)
{
    g_autofree char *key = key_of(manifest);
    return ms_registry_read_text(HKEY_CURRENT_USER, key, "");
}

/* Browsers that share a key share one of their manifests, which all say the same. */
gboolean ms_manifest_is_registered(const char *path)
{
    g_autofree char *registered = registered_for(path);
    return registered && have_same_contents(registered, path);
}

gboolean ms_manifest_register(const char *path, GError **error)
{
    g_autofree char *key = key_of(path);
    return ms_manifest_is_registered(path) || ms_registry_write_text(key, "", path, error);
}

gboolean ms_manifest_unregister(const char *path, GError **error)
{
    g_autofree char *key = key_of(path);
    g_autofree char *registered = registered_for(path);
    return !registered || !ms_path_is_same(registered, path) ||
           ms_registry_remove(key, NULL, error);
}
