#include "os/browser-places.h"

#include "base/file.h"

#include <glob.h>
#include <stdlib.h>

const MsBrowserPlace ms_browser_places[] = {
    {"chrome", "google-chrome-stable"},
    {"chrome", "google-chrome"},
    {"chrome", "/opt/google/chrome/google-chrome"},
    {"chromium", "chromium"},
    {"chromium", "chromium-browser"},
    {"edge", "microsoft-edge-stable"},
    {"edge", "microsoft-edge"},
    {"brave", "brave-browser"},
    {"brave", "brave"},
    {"chrome-beta", "google-chrome-beta"},
    {"chrome-dev", "google-chrome-unstable"},
    {"playwright", "$PLAYWRIGHT/chromium-*/chrome-linux*/chrome"},
    {"puppeteer", "$PUPPETEER/chrome/*/chrome-linux*/chrome"},
    {"headless-shell", "chromium-headless-shell"},
    {"headless-shell", "chrome-headless-shell"},
    {"headless-shell", "$PLAYWRIGHT/chromium_headless_shell-*/chrome-*/*headless?shell"},
    {"headless-shell", "$PUPPETEER/chrome-headless-shell/*/*/chrome-headless-shell"},
    {"chrome", "/var/lib/flatpak/exports/bin/com.google.Chrome"},
    {"chrome", "~/.local/share/flatpak/exports/bin/com.google.Chrome"},
    {"chromium", "/var/lib/flatpak/exports/bin/org.chromium.Chromium"},
    {"chromium", "~/.local/share/flatpak/exports/bin/org.chromium.Chromium"},
    {"edge", "/var/lib/flatpak/exports/bin/com.microsoft.Edge"},
    {"edge", "~/.local/share/flatpak/exports/bin/com.microsoft.Edge"},
    {"brave", "/var/lib/flatpak/exports/bin/com.brave.Browser"},
    {"brave", "~/.local/share/flatpak/exports/bin/com.brave.Browser"},
    {0},
};

static char *tool_cache(const char *variable, const char *name, const char *rest)
{
    const char *chosen = g_getenv(variable);
    if (chosen && g_path_is_absolute(chosen))
        return g_build_filename(chosen, rest, NULL);
    return g_build_filename(g_get_user_cache_dir(), name, rest, NULL);
}

static char *expand(const char *pattern)
{
    const char *rest = strchr(pattern, '/');
    if (!rest)
        return g_find_program_in_path(pattern);
    if (g_str_has_prefix(pattern, "$PLAYWRIGHT"))
        return tool_cache("PLAYWRIGHT_BROWSERS_PATH", "ms-playwright", rest);
    if (g_str_has_prefix(pattern, "$PUPPETEER"))
        return tool_cache("PUPPETEER_CACHE_DIR", "puppeteer", rest);
    return g_build_filename(*pattern == '~' ? g_get_home_dir() : "/", rest, NULL);
}

static int newest_first(const void *a, const void *b)
{
    return strverscmp(*(const char *const *)b, *(const char *const *)a);
}

GStrv ms_browser_place_search(const MsBrowserPlace *place)
{
    g_autoptr(GStrvBuilder) programs = g_strv_builder_new();
    g_autofree char *pattern = expand(place->pattern);
    glob_t matches = {0};
    if (pattern && glob(pattern, GLOB_NOSORT | GLOB_NOCHECK, NULL, &matches) == 0) {
        qsort(matches.gl_pathv, matches.gl_pathc, sizeof(char *), newest_first);
        for (gsize i = 0; i < matches.gl_pathc; i++)
            if (g_file_test(matches.gl_pathv[i], G_FILE_TEST_IS_EXECUTABLE))
                g_strv_builder_add(programs, matches.gl_pathv[i]);
    }
    globfree(&matches);
    return g_strv_builder_end(programs);
}

char *ms_browser_real_path(const char *program)
{
    char *resolved = realpath(program, NULL);
    return resolved ? resolved : g_strdup(program);
}

const char *ms_browser_confinement(const char *program)
{
    if (strstr(program, "/flatpak/exports/bin/"))
        return "flatpak";
    if (strstr(program, "/snap/bin/"))
        return "snap";

    /* Ubuntu's chromium-browser is a script that runs the snap. */
    g_autoptr(GString) script = ms_file_read(program, 16384, NULL);
    if (!script || !g_str_has_prefix(script->str, "#!"))
        return NULL;
    if (strstr(script->str, "/snap/bin/") || strstr(script->str, "snap run"))
        return "snap";
    return strstr(script->str, "flatpak run") ? "flatpak" : NULL;
}

char *ms_browser_signing_identity(G_GNUC_UNUSED const char *program)
{
    return NULL;
}
