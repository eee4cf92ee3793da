#include "os/browser-places.h"

#include "base/file.h"
#include "os/system.h"
#include "os/windows/registry.h"

#define APP_PATHS "Software\\Microsoft\\Windows\\CurrentVersion\\App Paths\\"

/* Here a leading $PROGRAMS is each folder that programs are installed in, and a bare name is what
 * an installer has recorded for it in the registry. */
const MsBrowserPlace ms_browser_places[] = {
    {"chrome", "$PROGRAMS/Google/Chrome/Application/chrome.exe"},
    {"chromium", "$PROGRAMS/Chromium/Application/chrome.exe"},
    {"edge", "$PROGRAMS/Microsoft/Edge/Application/msedge.exe"},
    {"brave", "$PROGRAMS/BraveSoftware/Brave-Browser/Application/brave.exe"},
    {"chrome-beta", "$PROGRAMS/Google/Chrome Beta/Application/chrome.exe"},
    {"chrome-dev", "$PROGRAMS/Google/Chrome Dev/Application/chrome.exe"},
    /* Last, since every channel of a browser records itself under the one name. */
    {"chrome", "chrome.exe"},
    {"edge", "msedge.exe"},
    {"brave", "brave.exe"},
    {"playwright", "$PLAYWRIGHT/chromium-*/chrome-win*/chrome.exe"},
    {"puppeteer", "$PUPPETEER/chrome/*/chrome-win*/chrome.exe"},
    {"headless-shell", "$PLAYWRIGHT/chromium_headless_shell-*/chrome-*/*headless?shell.exe"},
    {"headless-shell", "$PUPPETEER/chrome-headless-shell/*/*/chrome-headless-shell.exe"},
    {0},
};

static int newest_first(const void *a, const void *b)
{
    g_autofree char *first = g_utf8_collate_key_for_filename(*(const char *const *)a, -1);
    g_autofree char *second = g_utf8_collate_key_for_filename(*(const char *const *)b, -1);
    return strcmp(second, first);
}

/* Adds the files under `path` whose remaining names match `parts`. */
static void search(GStrvBuilder *programs, const char *path, char **parts)
{
    if (!path || !g_path_is_absolute(path))
        return;
    if (!*parts) {
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            g_strv_builder_add(programs, path);
        return;
    }
    g_auto(GStrv) names =
        strchr(*parts, '*') ? ms_folder_list(path) : g_strdupv((char *[]){*parts, NULL});
    qsort(names, g_strv_length(names), sizeof *names, newest_first);
    for (char **name = names; *name; name++) {
        g_autofree char *child = g_canonicalize_filename(*name, path);
        if (g_pattern_match_simple(*parts, *name))
            search(programs, child, parts + 1);
    }
}

static void search_cache(GStrvBuilder *programs, const char *variable, const char *parent,
                         const char *name, char **parts)
{
    const char *chosen = g_getenv(variable);
    g_autofree char *usual = g_build_filename(parent, name, NULL);
    search(programs, chosen && g_path_is_absolute(chosen) ? chosen : usual, parts);
}

static void search_registry(GStrvBuilder *programs, HKEY root, const char *name)
{
    g_autofree char *key = g_strconcat(APP_PATHS, name, NULL);
    g_autofree char *path = ms_registry_read_text(root, key, "");
    if (path)
        search(programs, g_strstrip(g_strdelimit(path, "\"", ' ')), (char *[]){NULL});
}

GStrv ms_browser_place_search(const MsBrowserPlace *place)
{
    g_autoptr(GStrvBuilder) programs = g_strv_builder_new();
    g_auto(GStrv) parts = g_strsplit(place->pattern, "/", -1);
    if (g_str_equal(*parts, "$PROGRAMS")) {
        search(programs, g_getenv("ProgramFiles"), parts + 1);
        search(programs, g_getenv("ProgramFiles(x86)"), parts + 1);
        search(programs, ms_system_data_folder(), parts + 1);
    } else if (g_str_equal(*parts, "$PLAYWRIGHT")) {
        search_cache(programs, "PLAYWRIGHT_BROWSERS_PATH", ms_system_data_folder(), "ms-playwright",
                     parts + 1);
    } else if (g_str_equal(*parts, "$PUPPETEER")) {
        search_cache(programs, "PUPPETEER_CACHE_DIR", g_get_home_dir(), ".cache\\puppeteer",
                     parts + 1);
    } else {
        search_registry(programs, HKEY_CURRENT_USER, *parts);
        search_registry(programs, HKEY_LOCAL_MACHINE, *parts);
    }
    return g_strv_builder_end(programs);
}

char *ms_browser_real_path(const char *program)
{
    char *resolved = ms_real_path(program);
    return resolved ? resolved : g_strdup(program);
}

const char *ms_browser_confinement(G_GNUC_UNUSED const char *program)
{
    return NULL;
}
