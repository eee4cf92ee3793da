#include "page/traffic.h"

#include "base/url.h"
#include "page/page-private.h"

#define TOO_MANY_REQUESTS 429
/* An endpoint that is asked more often than this, with no growth, is being polled. */
#define POLL_REQUESTS 4

typedef struct {
    gboolean to_own_site;
    gboolean writes;
} Request;

struct MsTraffic {
    MsPage *page;
    GHashTable *open;     /* of Request, by id */
    GHashTable *arriving; /* the ids of those that have been answered, until their body ends */
    GHashTable *asked;    /* NULL, or how often each endpoint was since the last growth */
    MsDeadline last_answer;
    MsWrites writes;
    GError *limit;
};

gboolean ms_page_is_own_site(const MsPage *page, const char *url)
{
    g_autoptr(GUri) shown = ms_url_parse(page->url, NULL);
    g_autoptr(GUri) asked = url ? ms_url_parse(url, NULL) : NULL;
    if (!shown || !asked)
        return FALSE;
    g_autofree char *site = g_strconcat(".", ms_host_to_domain(g_uri_get_host(shown)), NULL);
    g_autofree char *host = g_strconcat(".", g_uri_get_host(asked), NULL);
    return g_str_has_suffix(host, site);
}

/* `response` is NULL for a request that failed. */
static void end_request(MsTraffic *traffic, const char *id, const MsJson *response)
{
    const Request *request = g_hash_table_lookup(traffic->open, id);
    if (!request)
        return;
    int status = (int)ms_json_get_number(response, "status", 0);
    gboolean accepted = status > 0 && status < MS_FIRST_ERROR_STATUS;
    if (request->writes) {
        traffic->writes.last_answer = ms_deadline_in(0);
        traffic->writes.pending--;
        traffic->writes.accepted += accepted;
        traffic->writes.failed += !accepted;
        traffic->writes.failed_status = accepted ? traffic->writes.failed_status : status;
    }
    if (status == TOO_MANY_REQUESTS && request->to_own_site && !traffic->limit) {
        MsResponse refusal = {.status = status, .headers = ms_json_get(response, "headers")};
        ms_page_check_response(traffic->page, &refusal, traffic->page->url, &traffic->limit);
    }
    traffic->last_answer = ms_deadline_in(0);
    g_hash_table_remove(traffic->open, id);
}

char *ms_traffic_endpoint(const char *url)
{
    GString *endpoint = g_string_new(NULL);
    for (; *url && *url != '?'; url++)
        if (!g_ascii_isdigit(*url))
            g_string_append_c(endpoint, *url);
    return g_string_free(endpoint, FALSE);
}

/* Also counts this request. */
static gboolean is_poll(MsTraffic *traffic, const char *url)
{
    if (!traffic->asked || !url)
        return FALSE;
    char *endpoint = ms_traffic_endpoint(url);
    guint count = GPOINTER_TO_UINT(g_hash_table_lookup(traffic->asked, endpoint)) + 1;
    g_hash_table_insert(traffic->asked, endpoint, GUINT_TO_POINTER(count));
    return count > POLL_REQUESTS;
}

static void begin_request(MsTraffic *traffic, const char *id, const MsJson *params)
{
    static const char *const for_data[] = {"XHR", "Fetch", "Document", NULL};
    static const char *const safe[] = {"GET", "HEAD", "OPTIONS", NULL};
    const MsJson *sent = ms_json_get(params, "request");
    const char *type = ms_json_get_string(params, "type");
    const char *method = ms_json_get_string(sent, "method");
    end_request(traffic, id, ms_json_get(params, "redirectResponse"));
    if (!type || !method || !g_strv_contains(for_data, type) ||
        is_poll(traffic, ms_json_get_string(sent, "url")))
        return;

    Request request = {ms_page_is_own_site(traffic->page, ms_json_get_string(sent, "url"))};
    /* A frame from another site finishes loading in a process that is not heard here. */
    if (!request.to_own_site && g_str_equal(type, "Document"))
        return;
    request.writes = request.to_own_site && !g_strv_contains(safe, method);
    traffic->writes.pending += request.writes;
    g_hash_table_insert(traffic->open, g_strdup(id), g_memdup2(&request, sizeof request));
}

/* A body that the page never reads does not end, so a request is open only until its answer
 * begins. Each part of the body then counts as an answer. */
static void begin_answer(MsTraffic *traffic, const char *id, const MsJson *response)
{
    if (g_hash_table_contains(traffic->open, id) &&
        g_strcmp0(ms_json_get_string(response, "mimeType"), "text/event-stream") != 0)
        g_hash_table_add(traffic->arriving, g_strdup(id));
    end_request(traffic, id, response);
}

static void end_answer(MsTraffic *traffic, const char *id)
{
    end_request(traffic, id, NULL);
    g_hash_table_remove(traffic->arriving, id);
}

static void on_event(const char *session, const char *method, const MsJson *params, gpointer data)
{
    MsTraffic *traffic = data;
    const char *id = ms_json_get_string(params, "requestId");
    if (!id || g_strcmp0(session, traffic->page->session) != 0)
        return;
    if (g_str_equal(method, "Network.requestWillBeSent"))
        begin_request(traffic, id, params);
    else if (g_str_equal(method, "Network.responseReceived"))
        begin_answer(traffic, id, ms_json_get(params, "response"));
    else if (g_str_equal(method, "Network.loadingFinished") ||
             g_str_equal(method, "Network.loadingFailed"))
        end_answer(traffic, id);
    else if (g_hash_table_contains(traffic->arriving, id))
        traffic->last_answer = ms_deadline_in(0);
}

MsTraffic *ms_traffic_new(MsPage *page)
{
    MsTraffic *traffic = g_new0(MsTraffic, 1);
    traffic->page = page;
    traffic->open = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    traffic->arriving = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    ms_cdp_listen(page->cdp, on_event, traffic);
    return traffic;
}

void ms_traffic_free(MsTraffic *traffic)
{
    ms_cdp_unlisten(traffic->page->cdp, on_event, traffic);
    g_hash_table_unref(traffic->open);
    g_hash_table_unref(traffic->arriving);
    g_clear_pointer(&traffic->asked, g_hash_table_unref);
    g_clear_error(&traffic->limit);
    g_free(traffic);
}

void ms_traffic_note_growth(MsTraffic *traffic)
{
    if (!traffic->asked)
        traffic->asked = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_hash_table_remove_all(traffic->asked);
}

gboolean ms_traffic_is_busy(const MsTraffic *traffic)
{
    return g_hash_table_size(traffic->open) > 0;
}

gboolean ms_traffic_is_quiet(const MsTraffic *traffic, MsDeadline since, double seconds)
{
    return !ms_traffic_is_busy(traffic) &&
           MAX(since, traffic->last_answer) <= ms_deadline_in(-seconds);
}

MsWrites ms_traffic_writes(const MsTraffic *traffic)
{
    return traffic->writes;
}

gboolean ms_traffic_check(const MsTraffic *traffic, GError **error)
{
    if (traffic->limit)
        g_propagate_error(error, g_error_copy(traffic->limit));
    return !traffic->limit;
}
