/* Joins a page's Network events, live or replayed, into one record for each request:
 *
 *   {time, method, url, type, request_headers, request_body?, status, status_text?, mime?,
 *    protocol?, address?, cached?, response_headers?, timing?, redirect?, error?, unfinished?,
 *    size, duration_ms}
 *
 * The status is 0 if no answer came. Each hop of a redirect is a request. Credentials are masked,
 * and data: URLs are left out. */
#pragma once

#include "base/json.h"

typedef struct MsExchanges MsExchanges;

/* Takes over the record. `id` is the request's in CDP. */
typedef void (*MsExchangeSink)(MsJson *record, const char *id, gpointer data);

MsExchanges *ms_exchanges_new(MsExchangeSink sink, gpointer data);
void ms_exchanges_free(MsExchanges *exchanges);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsExchanges, ms_exchanges_free)

/* Takes any event, and calls the sink if that ends a request. */
void ms_exchanges_feed(MsExchanges *exchanges, const char *method, const MsJson *params);

guint ms_exchanges_count_open(const MsExchanges *exchanges);

/* Hands over the requests that are still open, as unfinished. */
void ms_exchanges_flush(MsExchanges *exchanges);

/* The browser asks every site for this, so its absence is no fault of a page. */
gboolean ms_is_default_icon(const char *url);
