#include "base/error.h"
#include "browser/discovery.h"
#include "command/call.h"
#include "command/render.h"

static gpointer ask_version(gpointer browser)
{
    return ms_browser_version(browser);
}

static gboolean list(MsCall *call, GError **error)
{
    g_autoptr(GPtrArray) browsers = ms_browser_list();
    if (browsers->len == 0)
        return ms_browser_choose(NULL, MS_BROWSER_FOR_THROWAWAY, error) != NULL;

    g_autoptr(GPtrArray) askers = g_ptr_array_new();
    for (guint i = 0; i < browsers->len; i++)
        g_ptr_array_add(askers, g_thread_new("version", ask_version, browsers->pdata[i]));

    gboolean any_confined = FALSE;
    ms_call_return(call, ms_json_new_array());
    for (guint i = 0; i < browsers->len; i++) {
        const MsBrowser *browser = browsers->pdata[i];
        g_autofree char *version = g_thread_join(askers->pdata[i]);
        ms_json_append(call->result,
                       ms_json_build("{'number':%d,'kind':%s,'version':%s,'path':%s,'confined':%s}",
                                     (int)i + 1, browser->kind, version, browser->path,
                                     browser->confinement));
        any_confined |= browser->confinement != NULL;
    }
    ms_render_table(ms_call_text(call), call->result,
                    (const char *[]){"number", "kind", "version", "path",
                                     any_confined ? "confined" : NULL, NULL});
    return TRUE;
}

static const MsCommand commands[] = {
    {
        .path = "browsers",
        .summary = "List the Chromium browsers on this machine",
        .details = "--browser takes a number or a kind from this list. Without it, a throwaway "
                   "session takes the headless shell, which starts fastest.",
        .examples = MS_EXAMPLES("browsers"),
        .run = list,
    },
    {0},
};

const MsFamily ms_browsers_family = {"Browsers and profiles", 40, commands};
