#include "session/spare.h"

#include "base/text.h"
#include "base/url.h"
#include "page/reuse.h"

/* A renderer grows with every page that it has shown. */
#define MOST_USES 200
#define CLOSE_SECONDS 2

struct MsSpare {
    char *browser;
    char *origin;
    guint uses;
    MsPage *page;
    MsTab tab;
};

MsSpare *ms_spare_new(void)
{
    return g_new0(MsSpare, 1);
}

void ms_spare_drop(MsSpare *spare)
{
    if (spare->page) {
        MsCdp *cdp = ms_page_cdp(spare->page);
        if (spare->uses >= MOST_USES && !spare->tab.opened)
            ms_json_free(ms_cdp_call(cdp, ms_page_session(spare->page),
                                     ms_deadline_in(CLOSE_SECONDS), NULL, "Page.close", "{}"));
        ms_tab_close(&spare->tab, cdp);
        g_clear_pointer(&spare->page, ms_page_free);
        ms_cdp_free(cdp);
    }
    ms_tab_clear(&spare->tab);
    spare->uses = 0;
}

void ms_spare_free(MsSpare *spare)
{
    ms_spare_drop(spare);
    g_free(spare->browser);
    g_free(spare->origin);
    g_free(spare);
}

MsPage *ms_spare_take(MsSpare *spare, const char *browser, const char *url, const MsHost *host,
                      MsTab *tab)
{
    g_autofree char *origin = ms_url_origin(url);
    if (spare->page && ++spare->uses < MOST_USES && g_strcmp0(browser, spare->browser) == 0 &&
        g_strcmp0(origin, spare->origin) == 0 && ms_page_reuse(spare->page, url, host)) {
        *tab = spare->tab;
        spare->tab = (MsTab){0};
        return g_steal_pointer(&spare->page);
    }
    ms_spare_drop(spare);
    ms_text_assign(&spare->browser, browser);
    ms_text_assign(&spare->origin, origin);
    return NULL;
}

void ms_spare_keep(MsSpare *spare, MsPage *page, MsTab *tab)
{
    ms_page_retire(page);
    spare->page = page;
    spare->tab = *tab;
    *tab = (MsTab){0};
}
