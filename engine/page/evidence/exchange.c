#include "page/evidence/exchange.h"

#include "page/evidence/mask.h"

/* The headers as they went over the wire. Another process reports them, early or late. */
typedef struct {
    GQueue early;
    guint late; /* still to come for hops that have ended */
} WireHeaders;

typedef struct {
    MsJson *record; /* NULL until the request is announced */
    double started; /* by the browser's clock, in seconds */
    gint64 noticed; /* by ours */
    gboolean on_wire;
    WireHeaders sent;
    WireHeaders received;
} Request;

struct MsExchanges {
    MsExchangeSink sink;
    gpointer data;
    GHashTable *requests; /* id → Request. A frame's may begin in one session and end in another. */
    guint open;
};

static void request_free(Request *request)
{
    ms_json_free(request->record);
    g_queue_clear_full(&request->sent.early, (GDestroyNotify)ms_json_free);
    g_queue_clear_full(&request->received.early, (GDestroyNotify)ms_json_free);
    g_free(request);
}

MsExchanges *ms_exchanges_new(MsExchangeSink sink, gpointer data)
{
    MsExchanges exchanges = {
        sink, data,
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)request_free), 0};
    return g_memdup2(&exchanges, sizeof exchanges);
}

void ms_exchanges_free(MsExchanges *exchanges)
{
    g_hash_table_unref(exchanges->requests);
    g_free(exchanges);
}

static void copy_member(MsJson *record, const char *name, const MsJson *from, const char *key)
{
    if (ms_json_get(from, key))
        ms_json_set(record, name, ms_json_copy(ms_json_get(from, key)));
}

static void set_text(MsJson *record, const char *name, char *owned)
{
    g_autofree char *text = owned;
    ms_json_set(record, name, ms_json_new_string(text));
}

static void note_response(Request *request, const MsJson *response, gboolean on_wire)
{
    MsJson *record = request->record;
    request->on_wire = on_wire;
    copy_member(record, "status", response, "status");
    copy_member(record, "status_text", response, "statusText");
    copy_member(record, "mime", response, "mimeType");
    copy_member(record, "protocol", response, "protocol");
    copy_member(record, "address", response, "remoteIPAddress");
    copy_member(record, "cached", response, "fromDiskCache");
    ms_json_set(record, "response_headers", ms_mask_headers(ms_json_get(response, "headers")));

    static const char *const phases[][3] = {
        {"dns", "dnsStart", "dnsEnd"},
        {"connect", "connectStart", "connectEnd"},
        {"ssl", "sslStart", "sslEnd"},
        {"send", "sendStart", "sendEnd"},
        {"wait", "sendEnd", "receiveHeadersEnd"},
    };
    const MsJson *moments = ms_json_get(response, "timing");
    MsJson *timing = ms_json_new_object();
    for (gsize i = 0; i < G_N_ELEMENTS(phases); i++) {
        double start = ms_json_get_number(moments, phases[i][1], -1);
        double end = ms_json_get_number(moments, phases[i][2], -1);
        if (start >= 0 && end >= start)
            ms_json_set(timing, phases[i][0], ms_json_new_number((double)(gint64)(end - start)));
    }
    ms_json_set(record, "timing", timing);
}

static void adopt_wire_headers(Request *request, WireHeaders *wire, const char *name)
{
    MsJson *headers = g_queue_pop_head(&wire->early);
    if (headers)
        ms_json_set(request->record, name, headers);
    else
        wire->late++;
}

/* `params` is the event that ends it, if there is one. */
static void end_hop(MsExchanges *exchanges, Request *request, const char *id, const MsJson *params,
                    double size)
{
    if (request->on_wire) {
        adopt_wire_headers(request, &request->sent, "request_headers");
        adopt_wire_headers(request, &request->received, "response_headers");
    }
    double seconds = params ? ms_json_get_number(params, "timestamp", 0) - request->started
                            : (double)(g_get_monotonic_time() - request->noticed) / G_USEC_PER_SEC;
    ms_json_set(request->record, "size", ms_json_new_number(MAX(size, 0)));
    ms_json_set(request->record, "duration_ms",
                ms_json_new_number((double)(gint64)(MAX(seconds, 0) * 1000)));
    exchanges->open--;
    request->on_wire = FALSE;
    exchanges->sink(g_steal_pointer(&request->record), id, exchanges->data);
}

static char *format_time(double seconds)
{
    g_autoptr(GDateTime) whole = g_date_time_new_from_unix_utc((gint64)CLAMP(seconds, 0, 1e11));
    g_autofree char *text = g_date_time_format(whole, "%Y-%m-%dT%H:%M:%S");
    return g_strdup_printf("%s.%03dZ", text,
                           (int)((gint64)(CLAMP(seconds, 0, 1e11) * 1000) % 1000));
}

/* The browser leaves out a file, and a body that is larger than it was asked to report. */
static char *masked_body(const MsJson *entries)
{
    g_autoptr(GString) body = g_string_new(NULL);
    ms_json_foreach(entry, entries) {
        const char *encoded = ms_json_get_string(entry, "bytes");
        if (!encoded)
            return g_strdup(MS_MASK);
        gsize size = 0;
        g_autofree guchar *bytes = g_base64_decode(encoded, &size);
        g_string_append_len(body, (const char *)bytes, (gssize)size);
    }
    g_autofree char *text = g_utf8_make_valid(body->str, (gssize)body->len);
    return ms_json_first(entries) ? ms_mask_body(text) : g_strdup(MS_MASK);
}

static void on_request(MsExchanges *exchanges, Request *request, const char *id,
                       const MsJson *params)
{
    const MsJson *sent = ms_json_get(params, "request");
    const char *url = ms_json_get_string(sent, "url");
    const MsJson *redirect = ms_json_get(params, "redirectResponse");
    if (!url || g_str_has_prefix(url, "data:"))
        return;
    if (request->record && redirect) {
        note_response(request, redirect, ms_json_get_boolean(params, "redirectHasExtraInfo"));
        set_text(request->record, "redirect", ms_mask_url(url));
        end_hop(exchanges, request, id, params,
                ms_json_get_number(redirect, "encodedDataLength", 0));
    }
    if (request->record)
        return;

    const char *type = ms_json_get_string(params, "type");
    g_autofree char *kind = g_ascii_strdown(type ? type : "other", -1);
    g_autofree char *time = format_time(ms_json_get_number(params, "wallTime", 0));
    g_autofree char *masked = ms_mask_url(url);
    request->record = ms_json_build("{'time':%s,'method':%s,'url':%s,'type':%s,'status':0}", time,
                                    ms_json_get_string(sent, "method"), masked, kind);
    ms_json_set(request->record, "request_headers", ms_mask_headers(ms_json_get(sent, "headers")));
    if (ms_json_get_boolean(sent, "hasPostData"))
        set_text(request->record, "request_body",
                 masked_body(ms_json_get(sent, "postDataEntries")));
    request->started = ms_json_get_number(params, "timestamp", 0);
    request->noticed = g_get_monotonic_time();
    exchanges->open++;
}

static void on_wire_headers(WireHeaders *wire, const MsJson *params)
{
    if (wire->late)
        wire->late--;
    else
        g_queue_push_tail(&wire->early, ms_mask_headers(ms_json_get(params, "headers")));
}

static void note_failure(Request *request, const MsJson *params)
{
    const char *cause = ms_json_get_string(params, "blockedReason");
    if (!cause)
        cause = ms_json_get_string(ms_json_get(params, "corsErrorStatus"), "corsError");
    const char *text = ms_json_get_string(params, "errorText");
    set_text(request->record, "error",
             cause ? g_strconcat("blocked: ", cause, NULL) : g_strdup(text ? text : "failed"));
}

void ms_exchanges_feed(MsExchanges *exchanges, const char *method, const MsJson *params)
{
    const char *id = ms_json_get_string(params, "requestId");
    if (!id || !g_str_has_prefix(method, "Network."))
        return;
    const char *event = method + strlen("Network.");
    Request *request = g_hash_table_lookup(exchanges->requests, id);
    if (!request && g_str_has_prefix(event, "requestWillBeSent"))
        g_hash_table_insert(exchanges->requests, g_strdup(id), request = g_new0(Request, 1));
    if (!request)
        return;

    gboolean failed = g_str_equal(event, "loadingFailed");
    if (g_str_equal(event, "requestWillBeSent")) {
        on_request(exchanges, request, id, params);
    } else if (g_str_equal(event, "requestWillBeSentExtraInfo")) {
        on_wire_headers(&request->sent, params);
    } else if (g_str_equal(event, "responseReceivedExtraInfo")) {
        on_wire_headers(&request->received, params);
    } else if (g_str_equal(event, "responseReceived") && request->record) {
        note_response(request, ms_json_get(params, "response"),
                      ms_json_get_boolean(params, "hasExtraInfo"));
    } else if (failed || g_str_equal(event, "loadingFinished")) {
        if (request->record && failed)
            note_failure(request, params);
        if (request->record)
            end_hop(exchanges, request, id, params,
                    ms_json_get_number(params, "encodedDataLength", 0));
        g_hash_table_remove(exchanges->requests, id);
    }
}

guint ms_exchanges_count_open(const MsExchanges *exchanges)
{
    return exchanges->open;
}

void ms_exchanges_flush(MsExchanges *exchanges)
{
    GHashTableIter requests;
    gpointer id = NULL;
    Request *request = NULL;
    g_hash_table_iter_init(&requests, exchanges->requests);
    while (g_hash_table_iter_next(&requests, &id, (gpointer *)&request)) {
        if (!request->record)
            continue;
        ms_json_set(request->record, "unfinished", ms_json_build("true"));
        end_hop(exchanges, request, id, NULL, 0);
    }
    g_hash_table_remove_all(exchanges->requests);
}

gboolean ms_is_default_icon(const char *url)
{
    const char *host = url ? strstr(url, "://") : NULL;
    return host && g_strcmp0(strchr(host + strlen("://"), '/'), "/favicon.ico") == 0;
}
