#include "page/park.h"

#include "base/url.h"
#include "keeper/protocol.h"
#include "page/navigate.h"
#include "page/page-private.h"

gboolean ms_page_park(MsPage *page, const char *url, MsDeadline deadline, GError **error)
{
    g_autofree char *origin = ms_url_origin(url);
    g_autofree char *parked = g_strconcat(origin ? origin : "", MS_PARKED_PATH, NULL);
    if (g_str_equal(page->url, parked))
        return ms_page_check(page, error);

    ms_page_begin_setup(page);
    ms_cdp_post(page->cdp, page->session, "Network.setBypassServiceWorker", "{'bypass':true}");
    ms_cdp_post(page->cdp, page->session, "Fetch.enable",
                "{'patterns':[{'resourceType':'Document'}]}");
    gboolean arrived = ms_page_navigate(page, parked, deadline, error);
    ms_cdp_post(page->cdp, page->session, "Fetch.disable", "{}");
    ms_cdp_post(page->cdp, page->session, "Network.setBypassServiceWorker", "{'bypass':false}");
    if (page->refuses_downloads)
        ms_page_refuse_downloads(page);
    return arrived;
}

gboolean ms_page_await_parked(MsPage *page, MsDeadline deadline, GError **error)
{
    return ms_page_enter_document(page, FALSE, deadline, error);
}
