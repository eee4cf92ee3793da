#include "page/evidence/health.h"

#include "page/evidence/exchange.h"
#include "page/evidence/mask.h"
#include "page/page.h"

#define SLOW_MS 1000

static const char *const kinds[] = {"failed", "slow", "mixed"};

MsJson *ms_health_new(void)
{
    return ms_json_build("{'requests':0,'bytes':0,'failed':[],'slow':[],'mixed':[]}");
}

static void count(MsJson *health, const char *key, double amount)
{
    ms_json_set(health, key, ms_json_new_number(ms_json_get_number(health, key, 0) + amount));
}

static void add_finding(MsJson *health, const char *kind, const char *url, const char *problem)
{
    ms_json_append(ms_json_get(health, kind),
                   ms_json_build("{'url':%s,'problem':%s}", url, problem));
}

void ms_health_add_request(MsJson *health, const MsJson *record)
{
    const char *url = ms_json_get_string(record, "url");
    const char *failure = ms_json_get_string(record, "error");
    double status = ms_json_get_number(record, "status", 0);
    double duration = ms_json_get_number(record, "duration_ms", 0);
    if (ms_is_default_icon(url))
        return;
    /* A fetch never finishes if the page has no use for its body. */
    if (status > 0 && ms_json_get(record, "unfinished") &&
        g_strcmp0(ms_json_get_string(record, "type"), "fetch") == 0)
        duration = ms_json_get_number(ms_json_get(record, "timing"), "wait", 0);
    count(health, "requests", 1);
    count(health, "bytes", ms_json_get_number(record, "size", 0));

    g_autofree char *answer = g_strdup_printf("HTTP %.0f", status);
    g_autofree char *time = g_strdup_printf(
        "%s%.0f ms", ms_json_get(record, "unfinished") ? "unfinished after " : "", duration);
    /* A page aborts what it no longer needs. */
    if (status >= MS_FIRST_ERROR_STATUS || (failure && !g_str_equal(failure, "net::ERR_ABORTED")))
        add_finding(health, "failed", url, status >= MS_FIRST_ERROR_STATUS ? answer : failure);
    if (duration >= SLOW_MS)
        add_finding(health, "slow", url, time);
}

void ms_health_add_event(MsJson *health, const char *method, const MsJson *params)
{
    if (!g_str_equal(method, "Audits.issueAdded"))
        return;
    const MsJson *details = ms_json_get(ms_json_get(ms_json_get(params, "issue"), "details"),
                                        "mixedContentIssueDetails");
    const char *url = ms_json_get_string(details, "insecureURL");
    const char *outcome = ms_json_get_string(details, "resolutionStatus");
    if (!url || !outcome)
        return;
    g_autofree char *masked = ms_mask_url(url);
    add_finding(health, "mixed", masked,
                strstr(outcome, "Blocked")    ? "blocked"
                : strstr(outcome, "Upgraded") ? "upgraded to https"
                                              : "not encrypted");
}

char *ms_health_describe(const MsJson *health)
{
    GString *out = g_string_new(NULL);
    double requests = ms_json_get_number(health, "requests", 0);
    g_string_printf(out, "%.0f request%s", requests, requests == 1 ? "" : "s");
    for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++)
        g_string_append_printf(out, ", %u %s", ms_json_length(ms_json_get(health, kinds[i])),
                               kinds[i]);
    for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++)
        ms_json_foreach(finding, ms_json_get(health, kinds[i]))
            g_string_append_printf(out, "\n  %s: %s (%s)", kinds[i],
                                   ms_json_get_string(finding, "url"),
                                   ms_json_get_string(finding, "problem"));
    return g_string_free(out, FALSE);
}
