#include "page/evidence/arrival.h"

#include "base/error.h"
#include "page/content.h"
#include "page/evidence/mask.h"
#include "page/page-private.h"
#include "page/script.h"
#include "page/wait.h"

/* Smooth scrolling must have ended, and a router must have had its say. */
#define STEADY_SECONDS 0.5

struct MsArrival {
    MsPage *page;
    MsJson *expected;
    MsJson *before;
    guint generation;
};

/* Adds the place in the tab's history. */
static MsJson *measure(const MsArrival *arrival, gboolean again, MsDeadline deadline,
                       GError **error)
{
    MsPage *page = arrival->page;
    g_autoptr(MsJson) now =
        ms_page_wait_for(page, ":root", deadline, error)
            ? ms_page_call(page, deadline, error, "arrival", "[%p,%i]", arrival->expected, again)
            : NULL;
    g_autoptr(MsJson) history = now ? ms_cdp_call(page->cdp, page->session, deadline, error,
                                                  "Page.getNavigationHistory", "{}")
                                    : NULL;
    if (now && ms_error_is(*error, "protocol"))
        ms_error_recast(error, MS_ERROR_NAVIGATION, "navigated");
    if (!history)
        return NULL;
    ms_json_set(now, "history",
                ms_json_build("{'index':%p,'length':%d}", ms_json_get(history, "currentIndex"),
                              (int)ms_json_length(ms_json_get(history, "entries"))));
    return g_steal_pointer(&now);
}

MsArrival *ms_arrival_new(MsPage *page, const char *url, const char *target, const char *text,
                          MsDeadline deadline, GError **error)
{
    g_autoptr(MsArrival) arrival = g_new0(MsArrival, 1);
    arrival->page = page;
    arrival->expected =
        ms_json_build("{'url':%s,'base':%s,'target':%s,'text':%s}", url, page->url, target, text);
    g_autoptr(MsJson) selectors = ms_json_build("[%s]", target);
    if (!ms_page_check_selectors(page, selectors, deadline, error))
        return NULL;
    arrival->before = measure(arrival, FALSE, deadline, error);
    arrival->generation = page->generation;
    if (ms_error_is(*error, "script_error") && strstr((*error)->message, "Invalid URL")) {
        g_clear_error(error);
        ms_error_set(error, MS_ERROR_USAGE, "usage", "\"%s\" is not a URL", url);
    }
    return arrival->before ? g_steal_pointer(&arrival) : NULL;
}

void ms_arrival_free(MsArrival *arrival)
{
    ms_json_free(arrival->expected);
    ms_json_free(arrival->before);
    g_free(arrival);
}

static gboolean is_unchanged(const MsArrival *arrival, const MsJson *now, const char *key)
{
    return ms_json_equal(ms_json_get(arrival->before, key), ms_json_get(now, key));
}

static const char *history_change(const MsArrival *arrival, const MsJson *now)
{
    double step = ms_json_get_number(ms_json_get(now, "history"), "index", 0) -
                  ms_json_get_number(ms_json_get(arrival->before, "history"), "index", 0);
    if (step != 0)
        return step > 0 ? "advanced" : "went_back";
    return is_unchanged(arrival, now, "url") && arrival->generation == arrival->page->generation
               ? "none"
               : "replaced";
}

static gboolean fail_at_target(const MsJson *fault, GError **error)
{
    static const char *const reasons[] = {
        "target_missing",    "target_hidden",       "target_ambiguous", "target_text",
        "target_off_screen", "target_under_header", "target_covered"};
    gsize i = 0;
    while (i + 1 < G_N_ELEMENTS(reasons) &&
           g_strcmp0(reasons[i], ms_json_get_string(fault, "reason")) != 0)
        i++;
    return ms_fail(error, MS_ERROR_CHECK, reasons[i], "%s", ms_json_get_string(fault, "message"));
}

static gboolean judge(const MsArrival *arrival, const MsJson *now, GError **error)
{
    const char *url = ms_json_get_string(now, "url");
    const char *expected = ms_json_get_string(now, "expected_url");
    gboolean stayed = g_str_equal(history_change(arrival, now), "none");
    if (g_strcmp0(url, expected) != 0) {
        g_autofree char *shown = ms_mask_url(url ? url : "");
        return ms_fail(error, MS_ERROR_CHECK, stayed ? "url_unchanged" : "url_drift",
                       "expected %s, but the page %s %s", expected,
                       stayed ? "stayed at" : "went to", shown);
    }
    if (stayed && is_unchanged(arrival, now, "scroll") && is_unchanged(arrival, now, "target"))
        return ms_fail(error, MS_ERROR_CHECK, "no_effect",
                       "the page was at %s already, and the click changed nothing", expected);
    return !ms_json_get(now, "fault") || fail_at_target(ms_json_get(now, "fault"), error);
}

/* Leaves in `last` the latest measurements. */
static gboolean await_steady(const MsArrival *arrival, MsDeadline deadline, MsJson **last,
                             GError **error)
{
    for (MsDeadline steady_at = 0;;) {
        MsJson *now = measure(arrival, *last != NULL, deadline, error);
        if (!now && !ms_page_may_retry(error, MS_SCRIPT_READS))
            return FALSE;
        if (!now || !ms_json_equal(now, *last) || arrival->page->next_response.loader)
            steady_at = ms_deadline_in(STEADY_SECONDS);
        if (!now)
            continue;
        ms_json_free(*last);
        *last = now;
        if (ms_deadline_passed(steady_at) && judge(arrival, now, NULL))
            return TRUE;
    }
}

static void mask_address(MsJson *measurements)
{
    const char *url = ms_json_get_string(measurements, "url");
    g_autofree char *masked = ms_mask_url(url ? url : "");
    ms_json_set(measurements, "url", ms_json_new_string(masked));
}

gboolean ms_arrival_await(MsArrival *arrival, MsDeadline deadline, MsJson **measurements,
                          GError **error)
{
    MsJson *last = NULL;
    gboolean arrived = await_steady(arrival, deadline, &last, error);
    const MsResponse *next = &arrival->page->next_response;
    if (ms_error_is(*error, "timeout")) {
        g_clear_error(error);
        if (!last || (next->loader && !next->status))
            ms_error_set(error, MS_ERROR_TIMEOUT, "timeout", "timed out waiting for the next page");
        else if (judge(arrival, last, error))
            ms_error_set(error, MS_ERROR_TIMEOUT, "unsettled", "the page never came to rest");
        ms_error_set_hint(error, "--json gives the measurements; --timeout allows more time");
    }
    if (last) {
        ms_json_set(ms_json_get(last, "history"), "change",
                    ms_json_new_string(history_change(arrival, last)));
        ms_json_free(ms_json_take(last, "fault"));
        ms_json_set(last, "before",
                    ms_json_build("{'url':%p,'scroll':%p}", ms_json_get(arrival->before, "url"),
                                  ms_json_get(arrival->before, "scroll")));
        mask_address(last);
        mask_address(ms_json_get(last, "before"));
    }
    *measurements = last;
    return arrived;
}
