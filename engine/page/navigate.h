#pragma once

#include "page/page.h"

/* Goes to `url`, and returns once its document has begun and passes ms_page_check. What yields no
 * page (a download, HTTP 204) is MS_ERROR_NAVIGATION too. */
gboolean ms_page_navigate(MsPage *page, const char *url, MsDeadline deadline, GError **error);

/* For a browser that is shared with a person, where downloads cannot simply be turned off: stops
 * any navigation of this page that would save a file. Lasts until the page is freed. */
void ms_page_refuse_downloads(MsPage *page);

/* For a tab behind others, which would get only a few frames a second. */
void ms_page_keep_rendering(MsPage *page);

gboolean ms_page_set_viewport(MsPage *page, int width, int height, MsDeadline deadline,
                              GError **error);

gboolean ms_page_accept_any_certificate(MsPage *page, MsDeadline deadline, GError **error);

/* Accepts a bad certificate only if the browser does, as after its user has passed the warning. */
void ms_page_trust_as_browser_does(MsPage *page);
