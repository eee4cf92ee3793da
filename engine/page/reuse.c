#include "page/reuse.h"

#include "base/url.h"
#include "page/page-private.h"

#define ANSWER_SECONDS 1

/* The page's own last handlers may store something, so ours run after them. */
#define WIPE                                                                                       \
    "{ const wipe = () => { sessionStorage.clear(); window.name = ''; }; wipe();"                  \
    "for (const last of ['pagehide', 'visibilitychange', 'unload']) addEventListener(last, wipe) " \
    "}"

void ms_page_retire(MsPage *page)
{
    static const MsHost nobody;
    page->host = &nobody;
    page->accept_dialogs = FALSE;
    g_array_set_size(page->guards, 0);
    g_array_set_size(page->allowed_statuses, 0);
}

gboolean ms_page_reuse(MsPage *page, const char *url, const MsHost *host)
{
    /* Going to a fragment, or to the same address, need not bring a fresh document. */
    if (!url || strchr(url, '#') || g_str_equal(url, page->url))
        return FALSE;
    guint generation = page->generation;
    ms_cdp_post(page->cdp, page->session, "Page.resetNavigationHistory", "{}");
    g_autoptr(MsJson) wiped = ms_cdp_call(page->cdp, page->session, ms_deadline_in(ANSWER_SECONDS),
                                          NULL, "Runtime.evaluate", "{'expression':%s}", WIPE);
    g_autofree char *shown = ms_url_origin(page->url);
    g_autofree char *wanted = ms_url_origin(url);
    if (!wiped || ms_json_get(wiped, "exceptionDetails") || page->generation != generation ||
        page->next_response.loader || g_strcmp0(shown, wanted) != 0)
        return FALSE;
    page->host = host;
    page->dialogs_noted = 0;
    g_clear_pointer(&page->last_dialog, g_free);
    return TRUE;
}
