/* Whether a document is the page that was asked for, and if not, what to tell the user. */
#include "page/page-private.h"

#include "base/error.h"
#include "base/url.h"

/* What Chromium calls an error status with an empty body. */
#define EMPTY_ERROR "net::ERR_HTTP_RESPONSE_CODE_FAILURE"

static const struct {
    const char *mark;
    const char *reason;
    const char *cause;
    const char *hint;
} failures[] = {
    {"NAME_NOT_RESOLVED", "dns", "the host name is not known",
     "Check the address and your connection"},
    {"ERR_CERT_", "tls", "its certificate is not trusted",
     "If you trust this server, `monosurf browse --insecure` accepts it"},
    {"ERR_SSL_", "tls", "the TLS handshake failed", "Check that the server speaks https"},
    {"TOO_MANY_REDIRECTS", "redirect_loop", "it redirects in a loop",
     "The site may need a login, or cookies that it did not get"},
    {"CONNECTION_REFUSED", "network", "the connection was refused",
     "Check the address, and that the server is running"},
    {"LENGTH_MISMATCH", "cut_off", "the page was cut off", "Try again"},
    {"INCOMPLETE_CHUNKED", "cut_off", "the page was cut off", "Try again"},
    {"FILE_NOT_FOUND", "network", "there is no such file", "Check the path"},
    {"", "network", "the request failed", "Check the address and your connection"},
};

const char *ms_headers_get(const MsJson *headers, const char *name)
{
    ms_json_foreach(header, headers)
        if (ms_json_key(header) && g_ascii_strcasecmp(ms_json_key(header), name) == 0)
            return ms_json_string(header);
    return NULL;
}

const char *ms_page_header(const MsPage *page, const char *name)
{
    return ms_headers_get(page->response.headers, name);
}

static gboolean is_allowed(const MsPage *page, int status)
{
    for (guint i = 0; i < page->allowed_statuses->len; i++)
        if (g_array_index(page->allowed_statuses, int, i) == status)
            return TRUE;
    return status < MS_FIRST_ERROR_STATUS;
}

static gboolean fail_status(const MsResponse *response, const char *place, GError **error)
{
    int status = response->status;
    const char *wait = ms_headers_get(response->headers, "Retry-After");
    if (status == 429 || wait) {
        gboolean seconds = wait && g_ascii_isdigit(*wait);
        g_autofree char *request =
            wait ? g_strdup_printf(", and asks to wait %s%.40s%s", seconds ? "" : "until ", wait,
                                   seconds ? " seconds" : "")
                 : g_strdup(": too many requests");
        ms_error_set(error, MS_ERROR_NAVIGATION, "rate_limited", "%s answered HTTP %d%s", place,
                     status, request);
        return ms_hint(error, "Wait before you try again");
    }

    ms_error_set(error, MS_ERROR_NAVIGATION, "http_status", "%s answered HTTP %d", place, status);
    if (status == 401 || status == 403)
        return ms_hint(error, "The site may want a login (`monosurf login DOMAIN`), or refuse "
                              "headless browsers (try --headed)");
    return ms_hint(error, "To read the page anyway: monosurf browse URL --allow-status %d", status);
}

gboolean ms_page_check_response(const MsPage *page, const MsResponse *response, const char *url,
                                GError **error)
{
    gboolean failed = response->failure && !(response->status >= MS_FIRST_ERROR_STATUS &&
                                             g_str_equal(response->failure, EMPTY_ERROR));
    gboolean allowed = is_allowed(page, response->status);
    if (!failed && allowed)
        return TRUE;

    g_autofree char *place = ms_url_for_display(url);
    if (!allowed)
        return fail_status(response, place, error);
    gsize i = 0;
    while (!strstr(response->failure, failures[i].mark))
        i++;
    ms_error_set(error, MS_ERROR_NAVIGATION, failures[i].reason, "cannot load %s: %s (%s)", place,
                 failures[i].cause, response->failure);
    if (page->accepts_any_certificate && strstr(response->failure, "ERR_CERT_"))
        return ms_hint(error, "--insecure would weaken that browser's other tabs too. Leave out "
                              "--tab, or accept the certificate in the browser itself");
    return ms_hint(error, "%s", failures[i].hint);
}

gboolean ms_page_check(MsPage *page, GError **error)
{
    for (guint i = 0; i < page->guards->len; i++) {
        const MsGuardEntry *guard = &g_array_index(page->guards, MsGuardEntry, i);
        if (!guard->check(page->url, guard->data, error))
            return FALSE;
    }
    if (!ms_page_check_response(page, &page->response, page->url, error))
        return FALSE;
    /* Somebody's own browser may have been told to accept a bad certificate. */
    if (page->response.untrusted && !page->accepts_any_certificate)
        return ms_page_check_response(page, &(MsResponse){.failure = "net::ERR_CERT_INVALID"},
                                      page->url, error);
    if (!page->error_page)
        return TRUE;
    g_autofree char *place = ms_url_for_display(page->url);
    return ms_fail(error, MS_ERROR_NAVIGATION, "network", "cannot load %s", place);
}
