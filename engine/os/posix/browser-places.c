#include "os/browser-places.h"

#include "os/posix/platform.h"

#include <glob.h>
#include <stdlib.h>

/* Takes over `usual`. */
static char *tool_cache(const char *variable, char *usual, const char *rest)
{
    const char *chosen = g_getenv(variable);
    char *path =
        g_build_filename(chosen && g_path_is_absolute(chosen) ? chosen : usual, rest, NULL);
    g_free(usual);
    return path;
}

static char *expand(const char *pattern)
{
    const char *rest = strchr(pattern, '/');
    if (!rest)
        return g_find_program_in_path(pattern);
    if (g_str_has_prefix(pattern, "$PLAYWRIGHT"))
        return tool_cache("PLAYWRIGHT_BROWSERS_PATH", ms_platform_cache_path("ms-playwright"),
                          rest);
    if (g_str_has_prefix(pattern, "$PUPPETEER"))
        return tool_cache("PUPPETEER_CACHE_DIR",
                          g_build_filename(g_get_home_dir(), ".cache/puppeteer", NULL), rest);
    return g_build_filename(*pattern == '~' ? g_get_home_dir() : "/", rest, NULL);
}

/* Orders the numbers within names by value. */
static char *version_key(const char *path)
{
    g_autofree char *text = g_filename_display_name(path);
    return g_utf8_collate_key_for_filename(text, -1);
}

static int newest_first(const void *a, const void *b)
{
    g_autofree char *first = version_key(*(const char *const *)a);
    g_autofree char *second = version_key(*(const char *const *)b);
    return strcmp(second, first);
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
