#include "session/tab.h"

#include "base/error.h"
#include "base/text.h"
#include "base/url.h"

#define CLOSE_SECONDS 2

static gboolean attach(MsTab *tab, MsCdp *cdp, MsDeadline deadline, GError **error)
{
    g_autoptr(MsJson) attached = ms_cdp_call(cdp, NULL, deadline, error, "Target.attachToTarget",
                                             "{'targetId':%s,'flatten':true}", tab->target);
    tab->session = g_strdup(ms_json_get_string(attached, "sessionId"));
    return attached && ((tab->session && tab->target) ||
                        ms_fail(error, MS_ERROR_BROWSER, "no_tab", "the browser gave no tab"));
}

void ms_tab_set_apart(MsTab *tab, MsCdp *cdp, MsDeadline deadline)
{
    g_autoptr(MsJson) created = ms_cdp_call(
        cdp, NULL, deadline, NULL, "Target.createBrowserContext", "{'disposeOnDetach':true}");
    tab->context = g_strdup(ms_json_get_string(created, "browserContextId"));
}

gboolean ms_tab_open(MsTab *tab, MsCdp *cdp, MsTabPlacement placement, MsDeadline deadline,
                     GError **error)
{
    g_autoptr(MsJson) params = ms_tab_placement_params(placement);
    if (tab->context)
        ms_json_set(params, "browserContextId", ms_json_new_string(tab->context));
    g_autoptr(MsJson) created =
        ms_cdp_call(cdp, NULL, deadline, error, "Target.createTarget", "%p", params);
    tab->target = g_strdup(ms_json_get_string(created, "targetId"));
    tab->opened = created != NULL;
    return created && attach(tab, cdp, deadline, error);
}

static gboolean contains(const char *text, const char *match)
{
    g_autofree char *folded_text = g_utf8_casefold(text ? text : "", -1);
    g_autofree char *folded_match = g_utf8_casefold(match, -1);
    return strstr(folded_text, folded_match) != NULL;
}

gboolean ms_tab_borrow(MsTab *tab, MsCdp *cdp, const char *match, MsDeadline deadline,
                       GError **error)
{
    g_autoptr(MsJson) result = ms_cdp_call(cdp, NULL, deadline, error, "Target.getTargets", "{}");
    if (!result)
        return FALSE;

    g_autoptr(GString) listing = g_string_new(NULL);
    guint matches = 0;
    ms_json_foreach(target, ms_json_get(result, "targetInfos")) {
        const char *id = ms_json_get_string(target, "targetId");
        const char *url = ms_json_get_string(target, "url");
        const char *title = ms_json_get_string(target, "title");
        const char *type = ms_json_get_string(target, "type");
        if (!id || !url || g_str_has_prefix(url, "devtools:") ||
            (g_strcmp0(type, "page") != 0 && g_strcmp0(type, "webview") != 0))
            continue;
        g_autofree char *place = ms_url_for_display(url);
        g_string_append_printf(listing, "\n  %s  %s  %.80s", id, place, title ? title : "");
        if (!match || g_str_equal(id, match) || contains(url, match) || contains(title, match)) {
            ms_text_assign(&tab->target, id);
            matches++;
        }
    }
    if (matches == 1)
        return attach(tab, cdp, deadline, error);

    ms_error_set(error, MS_ERROR_CHECK, matches ? "ambiguous_tab" : "no_tab", "%s%s%s",
                 !match    ? "this browser opens no new tab, and has not just one to use"
                 : matches ? "more than one tab matches --tab"
                           : "no tab matches --tab",
                 listing->len ? ". It has:" : "", listing->str);
    return ms_hint(error, "Pass --tab with an id, or part of one tab's URL or title");
}

void ms_tab_close(const MsTab *tab, MsCdp *cdp)
{
    if (!tab->opened)
        return;
    ms_cdp_ignore_cancel(cdp);
    ms_json_free(ms_cdp_call(cdp, NULL, ms_deadline_in(CLOSE_SECONDS), NULL, "Target.closeTarget",
                             "{'targetId':%s}", tab->target));
}

void ms_tab_clear(MsTab *tab)
{
    g_clear_pointer(&tab->target, g_free);
    g_clear_pointer(&tab->session, g_free);
    g_clear_pointer(&tab->context, g_free);
}
