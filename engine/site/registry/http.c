#include "site/registry/http.h"

#include "base/error.h"
#include "base/secret.h"
#include "base/url.h"
#include "os/library.h"

/* Its checks are macros that name the functions, which here are members of a table. */
#define CURL_DISABLE_TYPECHECK
#include <curl/curl.h>

#define FUNCTIONS(X)                                                                               \
    X(curl_easy_cleanup)                                                                           \
    X(curl_easy_getinfo)                                                                           \
    X(curl_easy_init)                                                                              \
    X(curl_easy_perform)                                                                           \
    X(curl_easy_reset)                                                                             \
    X(curl_easy_setopt)                                                                            \
    X(curl_easy_strerror)                                                                          \
    X(curl_global_init)
MS_LAZY_LIBRARY(curl, MS_LIBRARY_CURL, FUNCTIONS)

struct MsHttp {
    CURL *handle;
    MsCancel *cancel;
    char detail[CURL_ERROR_SIZE];
};

typedef struct {
    GString *body;
    gsize limit;
    gboolean overflowed;
} Reply;

/* Left to curl_easy_init, this is not safe among threads. */
static gpointer start_curl(G_GNUC_UNUSED gpointer unused)
{
    return GINT_TO_POINTER(curl.curl_global_init(CURL_GLOBAL_DEFAULT) == CURLE_OK);
}

MsHttp *ms_http_new(MsCancel *cancel, GError **error)
{
    static GOnce started = G_ONCE_INIT;
    if (!curl_load(error))
        return NULL;
    MsHttp http = {g_once(&started, start_curl, NULL) ? curl.curl_easy_init() : NULL, cancel};
    if (http.handle)
        return g_memdup2(&http, sizeof http);
    ms_error_set(error, MS_ERROR_FAILED, "failed", "cannot set up libcurl");
    return NULL;
}

void ms_http_free(MsHttp *http)
{
    curl.curl_easy_cleanup(http->handle);
    g_free(http);
}

static size_t on_data(char *data, G_GNUC_UNUSED size_t one, size_t size, void *context)
{
    Reply *reply = context;
    reply->overflowed = size > reply->limit - reply->body->len;
    if (reply->overflowed)
        return 0;
    g_string_append_len(reply->body, data, (gssize)size);
    return size;
}

/* libcurl calls this at least once a second. */
static int on_progress(void *cancel, G_GNUC_UNUSED curl_off_t expected,
                       G_GNUC_UNUSED curl_off_t received, G_GNUC_UNUSED curl_off_t to_send,
                       G_GNUC_UNUSED curl_off_t sent)
{
    return !ms_cancel_check(cancel, NULL);
}

#define SET(option, value) (curl.curl_easy_setopt(http->handle, option, value) == CURLE_OK)

static gboolean set_route(MsHttp *http, const MsHttpRequest *request)
{
    /* A proxy named in the environment would see a token that is sent to loopback in the clear. */
    g_autoptr(GUri) url = ms_url_parse(request->url, NULL);
    if (!url || !SET(CURLOPT_URL, request->url) ||
        (ms_host_is_loopback(g_uri_get_host(url)) && !SET(CURLOPT_PROXY, "")))
        return FALSE;
    if (!request->authority)
        return SET(CURLOPT_SSL_OPTIONS, (long)CURLSSLOPT_NATIVE_CA);
    struct curl_blob pem = {(void *)request->authority, strlen(request->authority), CURL_BLOB_COPY};
    /* This fails only where there is no such folder to leave out. */
    (void)SET(CURLOPT_CAPATH, NULL);
    return SET(CURLOPT_CAINFO_BLOB, &pem);
}

static gboolean set_limits(MsHttp *http, const MsHttpRequest *request, Reply *reply)
{
    return SET(CURLOPT_TIMEOUT_MS, (long)MAX(ms_deadline_poll_timeout(request->deadline), 1)) &&
           SET(CURLOPT_NOSIGNAL, 1L) && SET(CURLOPT_NOPROGRESS, 0L) &&
           SET(CURLOPT_XFERINFOFUNCTION, on_progress) && SET(CURLOPT_XFERINFODATA, http->cancel) &&
           SET(CURLOPT_MAXFILESIZE_LARGE, (curl_off_t)request->limit) &&
           SET(CURLOPT_WRITEFUNCTION, on_data) && SET(CURLOPT_WRITEDATA, reply);
}

static CURLcode perform(MsHttp *http, const MsHttpRequest *request, Reply *reply)
{
    /* With Expect, a refusal comes before the body goes out, and so is not lost to a reset. */
    g_autoptr(MsSecret) bearer = g_strconcat("Authorization: Bearer ", request->token, NULL);
    struct curl_slist headers[] = {
        {bearer, &headers[1]},
        {"Content-Type: application/json", &headers[2]},
        {"Expect: 100-continue", NULL},
    };
    curl.curl_easy_reset(http->handle);
    http->detail[0] = '\0';
    gboolean ready = SET(CURLOPT_ERRORBUFFER, http->detail) &&
                     SET(CURLOPT_USERAGENT, "monosurf/" MS_VERSION) && set_route(http, request) &&
                     set_limits(http, request, reply) &&
                     (!request->body ||
                      (SET(CURLOPT_HTTPHEADER, headers) && SET(CURLOPT_POSTFIELDS, request->body)));
    return ready ? curl.curl_easy_perform(http->handle) : CURLE_NOT_BUILT_IN;
}

static void explain(const MsHttp *http, CURLcode code, const Reply *reply, GError **error)
{
    const char *detail = *http->detail ? http->detail : curl.curl_easy_strerror(code);
    if (!ms_cancel_check(http->cancel, error))
        return;
    if (reply->overflowed || code == CURLE_FILESIZE_EXCEEDED) {
        ms_error_set(error, MS_ERROR_FAILED, "too_large", "the reply is larger than it may be");
    } else if (code == CURLE_OPERATION_TIMEDOUT) {
        ms_error_set(error, MS_ERROR_TIMEOUT, "timeout", "no whole reply came in time");
    } else if (code == CURLE_PARTIAL_FILE || code == CURLE_GOT_NOTHING ||
               code == CURLE_RECV_ERROR) {
        ms_error_set(error, MS_ERROR_NAVIGATION, "cut_short", "the reply was cut short: %s",
                     detail);
    } else if (code == CURLE_PEER_FAILED_VERIFICATION || code == CURLE_SSL_CACERT_BADFILE) {
        ms_error_set(error, MS_ERROR_NAVIGATION, "bad_certificate", "%s", detail);
        ms_error_set_hint(error, "A private authority is named with `monosurf registry add --ca`");
    } else {
        ms_error_set(error, MS_ERROR_NAVIGATION, "unreachable", "%s", detail);
    }
}

GString *ms_http_send(MsHttp *http, const MsHttpRequest *request, long *status, GError **error)
{
    g_autoptr(GString) body = g_string_new(NULL);
    Reply reply = {body, request->limit};
    CURLcode code = perform(http, request, &reply);
    curl.curl_easy_getinfo(http->handle, CURLINFO_RESPONSE_CODE, status);
    if (code == CURLE_OK)
        return g_steal_pointer(&body);
    explain(http, code, &reply, error);
    return NULL;
}

gboolean ms_http_sent_body(const MsHttp *http)
{
    curl_off_t sent = 0;
    curl.curl_easy_getinfo(http->handle, CURLINFO_SIZE_UPLOAD_T, &sent);
    return sent > 0;
}
