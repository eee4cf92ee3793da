#include "page/harvest/supply.h"

#include "base/error.h"
#include "base/url.h"
#include "page/evidence/exchange.h"
#include "page/survey.h"
#include "page/traffic.h"

#define UNAUTHORIZED 401
#define MOST_ENDPOINTS 1000
/* A request that has been open for less than this may just be the latest of a poll. */
#define OVERDUE_MS 10000

struct MsSupply {
    MsPage *page;
    MsExchanges *exchanges;
    GHashTable *answering; /* the endpoints that have answered well */
    GHashTable *harmless;  /* those that failed, while rows came from elsewhere */
    GHashTable *slow;      /* those that have answered well, but late: long polls */
    gint64 first_growth;
    MsJson *failure;   /* the record of the last one */
    char *failed;      /* its endpoint */
    gboolean bypassed; /* another has answered since */
};

/* Servers answer with these three to a request for what lies past the end. */
static gboolean has_failed(const MsJson *record)
{
    int status = (int)ms_json_get_number(record, "status", 0);
    const char *failure = ms_json_get_string(record, "error");
    if (status >= MS_FIRST_ERROR_STATUS)
        return status != 404 && status != 410 && status != 416;
    return failure && !g_str_equal(failure, "net::ERR_ABORTED");
}

/* What fails while a page starts, such as asking who is signed in, is not about the list. */
static gboolean may_bring_rows(const MsSupply *supply, const MsJson *record, const char *endpoint)
{
    gint64 began =
        g_get_monotonic_time() - (gint64)ms_json_get_number(record, "duration_ms", 0) * 1000;
    return g_hash_table_contains(supply->answering, endpoint) ||
           (!g_hash_table_contains(supply->harmless, endpoint) && supply->first_growth &&
            began > supply->first_growth &&
            ms_page_is_own_site(supply->page, ms_json_get_string(record, "url")));
}

static void forget_failure(MsSupply *supply)
{
    g_clear_pointer(&supply->failure, ms_json_free);
    g_clear_pointer(&supply->failed, g_free);
    supply->bypassed = FALSE;
}

static void remember(GHashTable *endpoints, const char *endpoint)
{
    if (g_hash_table_size(endpoints) < MOST_ENDPOINTS)
        g_hash_table_add(endpoints, g_strdup(endpoint));
}

static void on_request(MsJson *owned, G_GNUC_UNUSED const char *id, gpointer data)
{
    static const char *const for_data[] = {"xhr", "fetch", NULL};
    MsSupply *supply = data;
    g_autoptr(MsJson) record = owned;
    const char *type = ms_json_get_string(record, "type");
    /* Where rows come as whole pages, what is posted on the side is a report of some kind. */
    supply->bypassed |= g_str_equal(type, "document") &&
                        g_strcmp0(ms_json_get_string(supply->failure, "method"), "POST") == 0;
    if (!g_strv_contains(for_data, type))
        return;
    g_autofree char *endpoint = ms_traffic_endpoint(ms_json_get_string(record, "url"));
    gboolean late = ms_json_get_number(record, "duration_ms", 0) >= OVERDUE_MS;
    if (ms_json_get(record, "unfinished") && ms_json_get_number(record, "status", 0) == 0) {
        if (!late || g_hash_table_contains(supply->slow, endpoint))
            return;
        ms_json_set(record, "error", ms_json_new_string("no answer"));
    }
    if (!has_failed(record)) {
        if (late)
            remember(supply->slow, endpoint);
        if (g_strcmp0(endpoint, supply->failed) == 0)
            forget_failure(supply);
        supply->bypassed = supply->failed != NULL;
        remember(supply->answering, endpoint);
    } else if (may_bring_rows(supply, record, endpoint)) {
        forget_failure(supply);
        supply->failure = g_steal_pointer(&record);
        supply->failed = g_steal_pointer(&endpoint);
    }
}

static void on_event(const char *session, const char *method, const MsJson *params, gpointer data)
{
    MsSupply *supply = data;
    if (g_strcmp0(session, ms_page_session(supply->page)) == 0)
        ms_exchanges_feed(supply->exchanges, method, params);
}

MsSupply *ms_supply_new(MsPage *page)
{
    MsSupply *supply = g_new0(MsSupply, 1);
    supply->page = page;
    supply->exchanges = ms_exchanges_new(on_request, supply);
    supply->answering = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    supply->harmless = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    supply->slow = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    ms_cdp_listen(ms_page_cdp(page), on_event, supply);
    return supply;
}

void ms_supply_free(MsSupply *supply)
{
    ms_cdp_unlisten(ms_page_cdp(supply->page), on_event, supply);
    forget_failure(supply);
    ms_exchanges_free(supply->exchanges);
    g_hash_table_unref(supply->answering);
    g_hash_table_unref(supply->harmless);
    g_hash_table_unref(supply->slow);
    g_free(supply);
}

void ms_supply_note_growth(MsSupply *supply)
{
    if (!supply->first_growth)
        supply->first_growth = g_get_monotonic_time();
    /* A slow endpoint that brings rows is no poll. */
    g_hash_table_remove_all(supply->slow);
    if (supply->bypassed) {
        remember(supply->harmless, supply->failed);
        forget_failure(supply);
    }
}

void ms_supply_stop_waiting(MsSupply *supply)
{
    ms_exchanges_flush(supply->exchanges);
}

gboolean ms_supply_check(const MsSupply *supply, GError **error)
{
    const MsJson *record = supply->failure;
    if (!record)
        return TRUE;
    int status = (int)ms_json_get_number(record, "status", 0);
    const char *url = ms_json_get_string(record, "url");
    const char *wait = ms_json_get_string(ms_json_get(record, "response_headers"), "retry-after");
    if (ms_status_check(status, wait, url, error)) {
        g_autofree char *place = ms_url_for_display(url);
        return ms_fail(error, MS_ERROR_NAVIGATION, "network", "the request to %s failed (%s)",
                       place, ms_json_get_string(record, "error"));
    }
    if (status == UNAUTHORIZED)
        ms_error_recast(error, MS_ERROR_LOGIN, "login_needed");
    else if (ms_error_is(*error, "http_status"))
        ms_error_set_hint(
            error,
            "Try again later. If that request is not for rows, name the list's end with --until");
    return FALSE;
}
