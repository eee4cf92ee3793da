/* Which signs a page shows. `signs` is an object of locators (page/locator.h). A survey has a
 * boolean of the same name for each, but for "next", which gives the address that it links to.
 * "challenge" is also true for the common bot checks. `error` must not be NULL. */
#pragma once

#include "page/page.h"

/* Surveys the page once its HTML has arrived, which must be by `deadline`. Given the `last` survey,
 * it first waits a moment for the page to change; the two are equal if it did not. */
MsJson *ms_page_survey(MsPage *page, const MsJson *signs, const MsJson *last, MsDeadline deadline,
                       GError **error);

/* As ms_page_wait_for, with a locator. */
gboolean ms_page_wait_located(MsPage *page, const MsJson *locator, MsDeadline deadline,
                              GError **error);

/* Sets the error of a wait for `locator` that has run out of time. */
void ms_page_set_wait_error(const MsPage *page, const MsJson *locator, GError **error);

/* Whether the page has a cookie of each name in the array `names`. */
gboolean ms_page_has_cookies(MsPage *page, const MsJson *names, MsDeadline deadline);

/* A bot check comes with an error status, and a browser may still get past it. This lets scripts
 * run in such a document, so it is for the caller to ask ms_page_check_status. */
void ms_page_allow_challenges(MsPage *page);

/* Fails if the document's HTTP status is 400 or more, whether or not that was allowed. */
gboolean ms_page_check_status(const MsPage *page, GError **error);

/* The same, for any answer from `url`. `retry_after` is that header, or NULL. */
gboolean ms_status_check(int status, const char *retry_after, const char *url, GError **error);
