#include "page/wait.h"

#include "base/error.h"
#include "base/url.h"
#include "page/page-private.h"
#include "page/script.h"

#define SOON_SECONDS 0.15
/* How long the load event may keep a parsed page waiting. */
#define SETTLE_SECONDS 5
#define ANSWER_SECONDS 1

static gboolean fail_timeout(MsPage *page, const char *selector, GError **error)
{
    g_autofree char *place = ms_url_for_display(page->url);
    gboolean arriving = page->response.loader && !page->response.complete;
    g_clear_error(error);
    if (selector)
        ms_error_set(error, MS_ERROR_TIMEOUT, "timeout", "timed out waiting for \"%s\" on %s%s",
                     selector, place, arriving ? ", which never finished arriving" : "");
    else
        ms_error_set(error, MS_ERROR_TIMEOUT, "timeout", "timed out waiting for %s to load", place);
    return ms_hint(error, "%s more time with --timeout",
                   selector ? "Check the selector, or allow" : "Allow");
}

/* Runs no script, so it needs no world. */
static gboolean matches(MsPage *page, const char *selector, MsDeadline deadline)
{
    guint generation = page->generation;
    g_autoptr(MsJson) document =
        ms_cdp_call(page->cdp, page->session, deadline, NULL, "DOM.getDocument", "{'depth':0}");
    if (!document)
        return FALSE;
    int id =
        ms_cdp_send(page->cdp, page->session, "DOM.querySelector", "{'nodeId':%p,'selector':%s}",
                    ms_json_get(ms_json_get(document, "root"), "nodeId"), selector);
    ms_cdp_post(page->cdp, page->session, "DOM.disable", "{}");
    g_autoptr(MsJson) match = ms_cdp_await(page->cdp, id, deadline, NULL);
    return ms_json_get_number(match, "nodeId", 0) > 0 && page->generation == generation;
}

static gboolean is_soon(MsPage *page, const gboolean *reached, MsDeadline deadline)
{
    MsDeadline soon = ms_deadline_within(deadline, SOON_SECONDS);
    while (!*reached && !page->helper_context && ms_cdp_pump(page->cdp, page->session, soon, NULL))
        continue;
    return *reached && !page->helper_context;
}

gboolean ms_page_is_soon_parsed(MsPage *page, MsDeadline deadline)
{
    return is_soon(page, &page->parsed, deadline);
}

/* The helper's world costs as much to make as a small page does to load. Most pages are ready
 * without it, and a slow one is left to the helper while it still loads. */
static gboolean is_soon_ready(MsPage *page, const char *selector, MsDeadline deadline)
{
    if (selector)
        return ms_page_is_soon_parsed(page, deadline) &&
               (g_str_equal(selector, ":root") || matches(page, selector, deadline));
    if (!is_soon(page, &page->loaded, deadline))
        return FALSE;
    /* The round trip also lets a redirect from a load handler be heard of. */
    guint generation = page->generation;
    if (page->main_context)
        return matches(page, ":root", deadline);
    return ms_page_enter_document(page, FALSE, deadline, NULL) && page->generation == generation;
}

static gboolean wait_in_document(MsPage *page, const char *selector, MsDeadline settled,
                                 MsDeadline deadline, GError **error)
{
    if (is_soon_ready(page, selector, deadline))
        return ms_page_check(page, error);
    g_autoptr(MsJson) outcome = ms_page_call(page, deadline, error, "wait", "[%s,%d]", selector,
                                             ms_deadline_poll_timeout(settled));
    if (!outcome)
        return ms_error_is(*error, "timeout") && fail_timeout(page, selector, error);
    if (g_strcmp0(ms_json_string(outcome), "bad_selector") == 0)
        return ms_fail(error, MS_ERROR_USAGE, "bad_selector", "\"%s\" is not a CSS selector",
                       selector);
    if (g_strcmp0(ms_json_string(outcome), "stalled") == 0)
        ms_host_note(page->host, "a script of the page never arrived; going on without it");
    return ms_page_check(page, error);
}

gboolean ms_page_wait_for(MsPage *page, const char *selector, MsDeadline deadline, GError **error)
{
    while (!wait_in_document(page, selector, 0, deadline, error))
        if (!ms_page_may_retry(error, MS_SCRIPT_READS))
            return FALSE;
    return TRUE;
}

gboolean ms_page_wait_loaded(MsPage *page, MsDeadline settled, MsDeadline deadline, GError **error)
{
    for (;;) {
        if (!wait_in_document(page, NULL, settled, deadline, error)) {
            if (ms_page_may_retry(error, MS_SCRIPT_READS))
                continue;
            return FALSE;
        }
        /* A page that only redirects is not the one to read. */
        guint generation = page->generation;
        while (!ms_deadline_passed(settled) &&
               ms_cdp_pump(page->cdp, page->session, MIN(page->leaving_until, settled), NULL))
            continue;
        if (page->generation == generation)
            return TRUE;
    }
}

gboolean ms_page_wait_settled(MsPage *page, MsDeadline deadline, GError **error)
{
    double left = ms_deadline_poll_timeout(deadline) / 1000.0;
    return ms_page_wait_loaded(page, ms_deadline_in(MIN(SETTLE_SECONDS, left / 2)), deadline,
                               error);
}

gboolean ms_page_answers(MsPage *page)
{
    g_autoptr(MsJson) answer = ms_cdp_call(page->cdp, page->session, ms_deadline_in(ANSWER_SECONDS),
                                           NULL, "Runtime.evaluate", "{'expression':'0'}");
    return answer && page->generation > 0;
}
