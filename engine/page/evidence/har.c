#include "page/evidence/har.h"

struct MsHar {
    GPtrArray *entries; /* as text, which is far smaller, and begins with the time */
};

MsHar *ms_har_new(void)
{
    return g_memdup2(&(MsHar){g_ptr_array_new_with_free_func(g_free)}, sizeof(MsHar));
}

void ms_har_free(MsHar *har)
{
    g_ptr_array_unref(har->entries);
    g_free(har);
}

static const char *text_of(const MsJson *object, const char *key)
{
    const char *text = ms_json_get_string(object, key);
    return text ? text : "";
}

static void append_pair(MsJson *list, const char *name, const char *value)
{
    ms_json_append(list, ms_json_build("{'name':%s,'value':%s}", name, value));
}

/* The browser joins the values of a repeated header with line breaks. */
static MsJson *list_headers(const MsJson *headers)
{
    MsJson *list = ms_json_new_array();
    ms_json_foreach(header, headers) {
        g_auto(GStrv) values = g_strsplit(ms_json_string(header), "\n", -1);
        for (char **value = values; *value; value++)
            append_pair(list, ms_json_key(header), *value);
    }
    return list;
}

static MsJson *list_query(const char *url)
{
    MsJson *list = ms_json_new_array();
    const char *query = strchr(url, '?');
    GUriParamsIter pairs;
    g_uri_params_iter_init(&pairs, query ? query + 1 : "", -1, "&",
                           G_URI_PARAMS_WWW_FORM | G_URI_PARAMS_PARSE_RELAXED);
    for (char *name, *value; g_uri_params_iter_next(&pairs, &name, &value, NULL);) {
        append_pair(list, name, value);
        g_free(name);
        g_free(value);
    }
    return list;
}

/* The members that a request and a response have in common. */
static MsJson *new_side(const MsJson *record, const char *headers)
{
    g_autofree char *version = g_ascii_strup(text_of(record, "protocol"), -1);
    MsJson *side = ms_json_build("{'httpVersion':%s,'cookies':[],'headersSize':-1,'bodySize':-1}",
                                 g_str_equal(version, "H2") ? "HTTP/2" : version);
    ms_json_set(side, "headers", list_headers(ms_json_get(record, headers)));
    return side;
}

static MsJson *describe_request(const MsJson *record)
{
    MsJson *request = new_side(record, "request_headers");
    /* Browsers leave characters such as | in a URL, which the format does not allow. */
    g_autofree char *url = g_uri_escape_string(text_of(record, "url"), "%:/?@!$&'()*+,;=", FALSE);
    ms_json_set(request, "method", ms_json_new_string(text_of(record, "method")));
    ms_json_set(request, "url", ms_json_new_string(url));
    ms_json_set(request, "queryString", list_query(url));
    if (ms_json_get(record, "request_body"))
        ms_json_set(request, "postData",
                    ms_json_build("{'mimeType':%s,'text':%s}",
                                  text_of(ms_json_get(record, "request_headers"), "content-type"),
                                  text_of(record, "request_body")));
    return request;
}

static MsJson *describe_response(const MsJson *record)
{
    MsJson *content = ms_json_build("{'size':%f,'mimeType':%s}",
                                    ms_json_get_number(record, "size", 0), text_of(record, "mime"));
    if (ms_json_get(record, "body"))
        ms_json_set(content, "text", ms_json_new_string(text_of(record, "body")));
    if (ms_json_get(record, "body_encoding"))
        ms_json_set(content, "encoding", ms_json_new_string(text_of(record, "body_encoding")));

    MsJson *response = new_side(record, "response_headers");
    ms_json_set(response, "status", ms_json_copy(ms_json_get(record, "status")));
    ms_json_set(response, "statusText", ms_json_new_string(text_of(record, "status_text")));
    ms_json_set(response, "redirectURL", ms_json_new_string(text_of(record, "redirect")));
    ms_json_set(response, "content", content);
    if (ms_json_get(record, "error"))
        ms_json_set(response, "_error", ms_json_new_string(text_of(record, "error")));
    return response;
}

void ms_har_add(MsHar *har, const MsJson *record)
{
    const MsJson *timing = ms_json_get(record, "timing");
    double dns = ms_json_get_number(timing, "dns", -1);
    double connect = ms_json_get_number(timing, "connect", -1);
    double send = ms_json_get_number(timing, "send", 0);
    double wait = ms_json_get_number(timing, "wait", 0);
    double before = MAX(dns, 0) + MAX(connect, 0) + send + wait;
    double total = MAX(ms_json_get_number(record, "duration_ms", 0), before);

    g_autoptr(MsJson) request = describe_request(record);
    g_autoptr(MsJson) response = describe_response(record);
    GString *entry = g_string_new(NULL);
    ms_json_write_format(entry,
                         "{'startedDateTime':%s,'time':%f,'request':%p,'response':%p,'cache':{},"
                         "'timings':{'dns':%f,'connect':%f,'ssl':%f,'send':%f,'wait':%f,"
                         "'receive':%f},'_resourceType':%s}",
                         text_of(record, "time"), total, request, response, dns, connect,
                         ms_json_get_number(timing, "ssl", -1), send, wait, total - before,
                         text_of(record, "type"));
    g_ptr_array_add(har->entries, g_string_free(entry, FALSE));
}

static int compare_starts(gconstpointer a, gconstpointer b)
{
    return strncmp(*(char *const *)a, *(char *const *)b,
                   strlen("{'startedDateTime':'2000-01-01T00:00:00.000"));
}

GString *ms_har_print(MsHar *har)
{
    g_ptr_array_sort(har->entries, compare_starts);
    GString *out = g_string_new(NULL);
    ms_json_write_format(
        out, "{'log':{'version':'1.2','creator':{'name':'MonoSurf','version':%s},'entries':[",
        MS_VERSION);
    for (guint i = 0; i < har->entries->len; i++)
        g_string_append(g_string_append(out, i ? ",\n" : "\n"), har->entries->pdata[i]);
    return g_string_append(out, "\n]}}\n");
}
