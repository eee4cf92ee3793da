/* HTTP requests outside a browser; the only door to libcurl. Certificates are always verified, and
 * no redirect is ever followed. */
#pragma once

#include "os/cancel.h"

/* Keeps its connections open between requests. */
typedef struct MsHttp MsHttp;

typedef struct {
    const char *url;
    const char *authority; /* certificates in PEM, or NULL for the system's */
    const char *body;      /* JSON to POST with `token`, or NULL to GET */
    const char *token;
    gsize limit; /* on the size of the reply */
    MsDeadline deadline;
} MsHttpRequest;

MsHttp *ms_http_new(MsCancel *cancel, GError **error);
void ms_http_free(MsHttp *http);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsHttp, ms_http_free)

/* Returns the whole body of a reply of any status. The reason of an error is "timeout",
 * "cancelled", "too_large", "cut_short", "bad_certificate" or "unreachable". */
GString *ms_http_send(MsHttp *http, const MsHttpRequest *request, long *status, GError **error);

/* Whether any of the last request's body went out. */
gboolean ms_http_sent_body(const MsHttp *http);
