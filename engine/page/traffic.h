/* The requests that a page makes by itself: whether it still waits for data, and how the site
 * answered those that change something. */
#pragma once

#include "page/page.h"

typedef struct MsTraffic MsTraffic;

/* Requests to the page's own site with a method other than GET. */
typedef struct {
    guint pending;
    guint accepted;
    guint failed;
    int failed_status; /* of the last that failed; 0 if it got no answer */
    MsDeadline last_answer;
} MsWrites;

/* Counts the requests that begin from now on. The page must outlive it. */
MsTraffic *ms_traffic_new(MsPage *page);
void ms_traffic_free(MsTraffic *traffic);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsTraffic, ms_traffic_free)

/* Says that the page has shown something new. From the first time on, an endpoint that is asked
 * again and again in between is taken to be polled, and is left out. */
void ms_traffic_note_growth(MsTraffic *traffic);

/* The part of a request's address that is the same for every page of a list. */
char *ms_traffic_endpoint(const char *url);

gboolean ms_traffic_is_busy(const MsTraffic *traffic);

/* Whether `seconds` have passed since the moment `since`, and no request was open, nor
 * any part of an answer came, in as long. */
gboolean ms_traffic_is_quiet(const MsTraffic *traffic, MsDeadline since, double seconds);

MsWrites ms_traffic_writes(const MsTraffic *traffic);

/* Fails if the site has answered one of them with HTTP 429. */
gboolean ms_traffic_check(const MsTraffic *traffic, GError **error);

/* Whether `url` is on the domain that the page shows, or below it. */
gboolean ms_page_is_own_site(const MsPage *page, const char *url);
