/* Proof that a click led to a place, and left it where a person can see it. */
#pragma once

#include "page/page.h"

typedef struct MsArrival MsArrival;

/* Notes where the page stands. Call it just before the click. `url` may be relative to that; the
 * selector `target` and its `text` may be NULL. `error` must not be NULL, here and below. */
MsArrival *ms_arrival_new(MsPage *page, const char *url, const char *target, const char *text,
                          MsDeadline deadline, GError **error);
void ms_arrival_free(MsArrival *arrival);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsArrival, ms_arrival_free)

/* Waits until all is as expected, and has stayed so for a moment. At the deadline it fails with
 * what was wrong last. Either way `measurements` is set to an object, if any were taken. */
gboolean ms_arrival_await(MsArrival *arrival, MsDeadline deadline, MsJson **measurements,
                          GError **error);
