#include "page/saved.h"

#include "page/navigate.h"
#include "page/page-private.h"

#define BOM "\xEF\xBB\xBF"

/* JSON looks as it does in a tab: one `pre`. */
static char *to_html(const GString *content)
{
    g_autofree char *text = g_utf8_make_valid(content->str, (gssize)content->len);
    const char *start = text + (g_str_has_prefix(text, BOM) ? strlen(BOM) : 0);
    char first = start[strspn(start, " \t\r\n")];
    return first == '{' || first == '[' ? g_markup_printf_escaped("<pre>%s</pre>", start)
                                        : g_strdup(start);
}

gboolean ms_page_show_saved(MsPage *page, const char *url, const GString *content,
                            MsDeadline deadline, GError **error)
{
    /* A request that is paused before it leaves is answered as a parked tab's is. */
    ms_cdp_post(page->cdp, page->session, "Fetch.enable", "{}");
    if (!ms_page_navigate(page, url, deadline, error))
        return FALSE;
    g_autofree char *html = to_html(content);
    g_autoptr(MsJson) shown =
        ms_cdp_call(page->cdp, page->session, deadline, error, "Page.setDocumentContent",
                    "{'frameId':%s,'html':%s}", page->frame, html);
    return shown != NULL;
}
