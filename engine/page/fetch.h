/* Reading a page without drawing it: a tab parked on its origin requests it, with its cookies. */
#pragma once

#include "page/page.h"

/* Returns a survey (page/survey.h) of the document at `url`, with its final "url", its "status" and
 * its "retryAfter" header. The reason "not_fetched" means that only navigating can tell what is
 * there: the request failed, or was sent on to another origin. */
MsJson *ms_page_fetch(MsPage *page, const char *url, const MsJson *signs, MsDeadline deadline,
                      GError **error);

/* As ms_page_evaluate, with `document` and `location` standing for the last page fetched. */
MsJson *ms_page_evaluate_fetched(MsPage *page, const char *source, const MsJson *args,
                                 MsDeadline deadline, GError **error);
