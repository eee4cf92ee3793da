/* Reading a page without drawing it: a tab parked on its origin requests it, with its cookies. */
#pragma once

#include "page/page.h"

/* Returns a survey (page/survey.h) of the document at `url`, with its final "url", its "status" and
 * its "retryAfter" header. The reason "not_fetched" means that only navigating can tell what is
 * there: the request failed, or was sent on to another origin. */
MsJson *ms_page_fetch(MsPage *page, const char *url, const MsJson *signs, MsDeadline deadline,
                      GError **error);

/* An extractor's prelude, by which `document` and `location` stand for the last page fetched. */
#define MS_FETCHED_PRELUDE "const { document, location } = monosurfFetched;"
