#include "page/navigate.h"

#include "base/error.h"
#include "base/text.h"
#include "base/url.h"
#include "keeper/protocol.h"
#include "page/page-private.h"

static gboolean fail_aborted(MsPage *page, const MsJson *result, const char *url, GError **error)
{
    g_autofree char *place = ms_url_for_display(url);
    int status = page->next_response.status;
    if (ms_json_get_boolean(result, "isDownload") || page->refused_download)
        return ms_fail(error, MS_ERROR_NAVIGATION, "download",
                       "%s is a download, not a page; nothing was saved", place);
    if (status == 204 || status == 205)
        return ms_fail(error, MS_ERROR_NAVIGATION, "no_content",
                       "%s answered HTTP %d, which has no content", place, status);
    return ms_page_check_response(page, &page->next_response, url, error) &&
           ms_fail(error, MS_ERROR_NAVIGATION, "aborted",
                   "the browser gave up loading %s (net::ERR_ABORTED)", place);
}

/* Chromium shows a page of its own for an error status with no body. Nobody may read that. */
static gboolean show_empty_body(MsPage *page, MsDeadline deadline, GError **error)
{
    g_autoptr(MsJson) done =
        ms_cdp_call(page->cdp, page->session, deadline, error, "Page.setDocumentContent",
                    "{'frameId':%s,'html':''}", page->frame);
    page->error_page = !done;
    return done != NULL;
}

static gboolean arrive(MsPage *page, const char *url, MsDeadline deadline, GError **error)
{
    if (!ms_page_await_setup(page, deadline, error))
        return FALSE;
    guint generation = page->generation;
    page->refused_download = FALSE;
    g_autoptr(MsJson) result =
        ms_cdp_call(page->cdp, page->session, deadline, error, "Page.navigate", "{'url':%s}", url);
    if (!result)
        return FALSE;
    const char *failure = ms_json_get_string(result, "errorText");
    if (g_strcmp0(failure, "net::ERR_ABORTED") == 0)
        return fail_aborted(page, result, url, error);

    /* With no loader, only the fragment changed. The old page may have moved on by itself, too. */
    const char *loader = ms_json_get_string(result, "loaderId");
    while (loader &&
           (page->generation == generation || g_strcmp0(page->next_response.loader, loader) == 0))
        if (!ms_cdp_pump(page->cdp, page->session, deadline, error))
            return FALSE;
    if (!failure || !*failure)
        return TRUE;
    ms_text_assign(&page->response.failure, failure);
    return ms_page_check_response(page, &page->response, page->url, error) &&
           show_empty_body(page, deadline, error);
}

/* A page from the browser's cache may be hours old. A reload asks the site about the page, and
 * leaves its scripts and pictures in the cache. */
static gboolean arrive_fresh(MsPage *page, const char *url, MsDeadline deadline, GError **error)
{
    if (!arrive(page, url, deadline, error))
        return FALSE;
    if (!page->response.cached)
        return TRUE;
    guint generation = page->generation;
    /* Until a script has answered, the browser may still take the page before for the current. */
    ms_json_free(ms_cdp_call(page->cdp, page->session, deadline, NULL, "Runtime.evaluate",
                             "{'expression':'0'}"));
    g_autoptr(MsJson) begun =
        ms_cdp_call(page->cdp, page->session, deadline, error, "Page.reload", "{}");
    while (begun && page->generation == generation)
        if (!ms_cdp_pump(page->cdp, page->session, deadline, error))
            return FALSE;
    return begun != NULL;
}

gboolean ms_page_navigate(MsPage *page, const char *url, MsDeadline deadline, GError **error)
{
    g_autoptr(GError) cause = NULL;
    if (arrive_fresh(page, url, deadline, &cause) || ms_error_is(cause, "interrupted"))
        return ms_page_check(page, error);

    g_autofree char *place = ms_url_for_display(url);
    if (ms_error_is(cause, "timeout")) {
        ms_error_set(error, MS_ERROR_TIMEOUT, "timeout", "timed out waiting for %s to answer",
                     place);
        return ms_hint(error, "Allow more time with --timeout");
    }
    if (ms_error_is(cause, "protocol"))
        ms_error_recast(&cause, MS_ERROR_NAVIGATION, "aborted");
    g_propagate_error(error, g_steal_pointer(&cause));
    return FALSE;
}

static gboolean is_download(const MsJson *header_list)
{
    static const char *const shown[] = {"text/", "image/", "video/", "audio/", "json",
                                        "xml",   "script", "pdf",    "x-mixed"};
    gboolean download = FALSE;
    ms_json_foreach(header, header_list) {
        const char *name = ms_json_get_string(header, "name");
        const char *raw = ms_json_get_string(header, "value");
        g_autofree char *value = g_ascii_strdown(raw ? raw : "", -1);
        if (name && g_ascii_strcasecmp(name, "Content-Disposition") == 0)
            download |= g_str_has_prefix(value, "attachment");
        if (!name || g_ascii_strcasecmp(name, "Content-Type") != 0)
            continue;
        gsize i = 0;
        while (i < G_N_ELEMENTS(shown) && !strstr(value, shown[i]))
            i++;
        download |= i == G_N_ELEMENTS(shown) || strstr(value, "csv") || strstr(value, "office");
    }
    return download;
}

void ms_page_judge_paused_request(MsPage *page, const MsJson *params)
{
    const char *request = ms_json_get_string(params, "requestId");
    int status = (int)ms_json_get_number(params, "responseStatusCode", 0);
    if (!status && !ms_json_get(params, "responseErrorReason")) {
        ms_cdp_post(page->cdp, page->session, "Fetch.fulfillRequest", MS_PARKED_RESPONSE, request);
    } else if (status / 100 == 2 && is_download(ms_json_get(params, "responseHeaders"))) {
        page->refused_download = TRUE;
        ms_cdp_post(page->cdp, page->session, "Fetch.failRequest",
                    "{'requestId':%s,'errorReason':'Aborted'}", request);
    } else {
        ms_cdp_post(page->cdp, page->session, "Fetch.continueRequest", "{'requestId':%s}", request);
    }
}

void ms_page_refuse_downloads(MsPage *page)
{
    page->refuses_downloads = TRUE;
    ms_cdp_post(page->cdp, page->session, "Fetch.enable",
                "{'patterns':[{'resourceType':'Document','requestStage':'Response'}]}");
}

/* A tab that is being captured is drawn. No frame is acknowledged, so at most a few are sent. */
void ms_page_keep_rendering(MsPage *page)
{
    ms_cdp_post(page->cdp, page->session, "Page.startScreencast",
                "{'maxWidth':1,'maxHeight':1,'everyNthFrame':1000000}");
}

gboolean ms_page_set_viewport(MsPage *page, int width, int height, MsDeadline deadline,
                              GError **error)
{
    g_autoptr(MsJson) done =
        ms_cdp_call(page->cdp, page->session, deadline, error, "Emulation.setDeviceMetricsOverride",
                    "{'width':%d,'height':%d,'deviceScaleFactor':0,'mobile':false}", width, height);
    return done != NULL;
}

void ms_page_trust_as_browser_does(MsPage *page)
{
    page->accepts_any_certificate = TRUE;
}

gboolean ms_page_accept_any_certificate(MsPage *page, MsDeadline deadline, GError **error)
{
    g_autoptr(MsJson) done = ms_cdp_call(page->cdp, page->session, deadline, error,
                                         "Security.setIgnoreCertificateErrors", "{'ignore':true}");
    page->accepts_any_certificate = TRUE;
    return done != NULL;
}
