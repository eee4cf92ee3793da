#include "browser/discovery.h"

#include "base/error.h"
#include "os/browser-places.h"
#include "os/introduction.h"

#define VERSION_SECONDS 10

/* The first of these that a program's name, or its own word, contains. */
static const struct {
    const char *mark;
    const char *kind;
} marks[] = {
    {"headless", MS_HEADLESS_SHELL},
    {"brave", "brave"},
    {"edge", "edge"},
    {"vivaldi", "vivaldi"},
    {"chromium", "chromium"},
    {"chrome for testing", "chrome-for-testing"},
    {"chrome-beta", "chrome-beta"},
    {"chrome-unstable", "chrome-dev"},
    {"google-chrome", "chrome"},
    {"google chrome", "chrome"},
};

static const char *kind_by_marks(const char *text)
{
    g_autofree char *lower = g_ascii_strdown(text ? text : "", -1);
    for (gsize i = 0; i < G_N_ELEMENTS(marks); i++)
        if (strstr(lower, marks[i].mark))
            return marks[i].kind;
    return NULL;
}

static MsBrowser *browser_new(const char *path, const char *kind)
{
    MsBrowser browser = {g_strdup(path), kind, ms_browser_confinement(path)};
    return g_memdup2(&browser, sizeof browser);
}

void ms_browser_free(MsBrowser *browser)
{
    g_free(browser->path);
    g_free(browser);
}

GPtrArray *ms_browser_list(void)
{
    GPtrArray *browsers = g_ptr_array_new_with_free_func((GDestroyNotify)ms_browser_free);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (const MsBrowserPlace *place = ms_browser_places; place->kind; place++) {
        g_auto(GStrv) programs = ms_browser_place_search(place);
        for (char **program = programs; *program; program++)
            if (g_hash_table_add(seen, ms_browser_real_path(*program)))
                g_ptr_array_add(browsers, browser_new(*program, place->kind));
    }
    return browsers;
}

static gboolean is_shell(const MsBrowser *browser)
{
    return g_strcmp0(browser->kind, MS_HEADLESS_SHELL) == 0;
}

/* Lower is better. A confined browser reaches few folders, so it comes last. */
static int drawbacks(const MsBrowser *browser, MsBrowserPurpose purpose)
{
    if (purpose == MS_BROWSER_FOR_THROWAWAY)
        return !is_shell(browser) + 2 * (browser->confinement != NULL);
    return 2 * is_shell(browser) + (browser->confinement != NULL);
}

static MsBrowser *choose_listed(const char *choice, MsBrowserPurpose purpose)
{
    g_autoptr(GPtrArray) browsers = ms_browser_list();
    guint64 number = 0;
    if (choice && g_ascii_string_to_unsigned(choice, 10, 0, G_MAXUINT, &number, NULL))
        return number - 1 < browsers->len ? g_ptr_array_steal_index(browsers, number - 1) : NULL;

    int best = -1;
    for (guint i = 0; i < browsers->len; i++) {
        const MsBrowser *browser = browsers->pdata[i];
        if ((!choice || g_ascii_strcasecmp(choice, browser->kind) == 0) &&
            (best < 0 || drawbacks(browser, purpose) < drawbacks(browsers->pdata[best], purpose)))
            best = (int)i;
    }
    return best < 0 ? NULL : g_ptr_array_steal_index(browsers, best);
}

static MsBrowser *choose_program(const char *choice)
{
    g_autofree char *found = g_find_program_in_path(choice);
    if (!found)
        return NULL;
    g_autofree char *path = g_canonicalize_filename(found, NULL);
    g_autoptr(GPtrArray) browsers = ms_browser_list();
    for (guint i = 0; i < browsers->len; i++)
        if (g_str_equal(((MsBrowser *)browsers->pdata[i])->path, path))
            return g_ptr_array_steal_index(browsers, i);

    g_autofree char *name = g_path_get_basename(path);
    return browser_new(path, kind_by_marks(name));
}

MsBrowser *ms_browser_choose(const char *choice, MsBrowserPurpose purpose, GError **error)
{
    g_autoptr(MsBrowser) browser = choose_listed(choice, purpose);
    if (!browser && choice)
        browser = choose_program(choice);

    if (!browser && choice) {
        ms_error_set(error, MS_ERROR_BROWSER, "no_browser", "there is no browser \"%s\"", choice);
        ms_error_set_hint(error, "Name a number or kind from `monosurf browsers`, or a program");
    } else if (!browser) {
        ms_error_set(error, MS_ERROR_BROWSER, "no_browser", "no Chromium browser was found");
        ms_error_set_hint(error, "Install Chrome, Chromium, Edge or Brave, or pass --browser PATH");
    } else if (purpose == MS_BROWSER_FOR_WINDOW && is_shell(browser)) {
        ms_error_set(error, MS_ERROR_BROWSER, "no_browser", "the headless shell has no window");
        ms_error_set_hint(error, "Pass --browser with another one from `monosurf browsers`");
    } else {
        return g_steal_pointer(&browser);
    }
    return NULL;
}

static char *introduce(const MsBrowser *browser)
{
    return ms_browser_introduction(browser->path, ms_deadline_in(VERSION_SECONDS));
}

char *ms_browser_version(const MsBrowser *browser)
{
    g_autofree char *words = introduce(browser);
    const char *number = words ? strpbrk(words, G_CSET_DIGITS) : NULL;
    return number ? g_strndup(number, strspn(number, G_CSET_DIGITS ".")) : NULL;
}

const char *ms_browser_identify(const MsBrowser *browser)
{
    if (browser->kind)
        return browser->kind;
    g_autofree char *words = introduce(browser);
    const char *kind = kind_by_marks(words);
    return kind ? kind : "other";
}
