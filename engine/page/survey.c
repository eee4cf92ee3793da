#include "page/survey.h"

#include "base/error.h"
#include "base/url.h"
#include "page/locator.h"
#include "page/page-private.h"
#include "page/script.h"
#include "page/wait.h"

static gboolean is_of_current_document(const MsPage *page, const MsJson *survey)
{
    return ms_json_get_number(survey, "document", -1) == page->generation;
}

MsJson *ms_page_survey(MsPage *page, const MsJson *signs, const MsJson *last, MsDeadline deadline,
                       GError **error)
{
    do {
        gboolean known = is_of_current_document(page, last);
        if (!known && !ms_page_wait_for(page, ":root", deadline, error))
            return NULL;
        guint generation = page->generation;
        MsJson *survey = ms_page_call(page, deadline, error, "survey", "[%p,%f]", signs,
                                      known ? ms_json_get_number(last, "changes", -1) : -1);
        if (survey && page->generation == generation) {
            ms_json_set(survey, "document", ms_json_new_number(generation));
            return survey;
        }
        ms_json_free(survey);
        last = NULL;
    } while (!*error || ms_page_may_retry(error, MS_SCRIPT_READS));
    return NULL;
}

void ms_page_set_wait_error(const MsPage *page, const MsJson *locator, GError **error)
{
    g_autofree char *sought = ms_locator_describe(locator);
    g_autofree char *place = ms_url_for_display(page->url);
    g_clear_error(error);
    ms_error_set(error, MS_ERROR_TIMEOUT, "timeout", "timed out waiting for %s on %s", sought,
                 place);
    ms_error_set_hint(error, "Check the selector, or allow more time with --timeout");
}

gboolean ms_page_wait_located(MsPage *page, const MsJson *locator, MsDeadline deadline,
                              GError **error)
{
    g_autoptr(MsJson) signs = ms_json_build("{'there':%p}", locator);
    g_autoptr(MsJson) last = NULL;
    do {
        MsJson *survey = ms_page_survey(page, signs, last, deadline, error);
        ms_json_free(last);
        last = survey;
    } while (last && !ms_json_get_boolean(last, "there"));
    if (ms_error_is(*error, "timeout"))
        ms_page_set_wait_error(page, locator, error);
    return last != NULL;
}

gboolean ms_page_has_cookies(MsPage *page, const MsJson *names, MsDeadline deadline)
{
    g_autoptr(MsJson) jar = ms_cdp_call(page->cdp, page->session, deadline, NULL,
                                        "Network.getCookies", "{'urls':[%s]}", page->url);
    ms_json_foreach(name, names) {
        const MsJson *cookie = ms_json_first(ms_json_get(jar, "cookies"));
        while (cookie && !ms_json_equal(ms_json_get(cookie, "name"), name))
            cookie = ms_json_next(cookie);
        if (!cookie)
            return FALSE;
    }
    return TRUE;
}

void ms_page_allow_challenges(MsPage *page)
{
    ms_page_allow_status(page, 403);
    ms_page_allow_status(page, 503);
}

gboolean ms_status_check(int status, const char *retry_after, const char *url, GError **error)
{
    g_autoptr(GArray) none = g_array_new(FALSE, FALSE, sizeof(int));
    g_autoptr(MsJson) headers = ms_json_build("{'Retry-After':%s}", retry_after);
    return ms_page_check_response(&(MsPage){.allowed_statuses = none},
                                  &(MsResponse){.status = status, .headers = headers}, url, error);
}

gboolean ms_page_check_status(const MsPage *page, GError **error)
{
    return ms_status_check(ms_page_status(page), ms_page_header(page, "Retry-After"), page->url,
                           error);
}
