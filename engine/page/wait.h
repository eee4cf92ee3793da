/* Waiting until a page is ready. The waits follow the page through redirects of its own, and let
 * the HTML finish arriving, so that a list is never read halfway. `error` must not be NULL. */
#pragma once

#include "page/page.h"

/* Until something matches, in open shadow roots and same-origin frames too. Does not wait for the
 * load event. The reason "bad_selector" means that it is no CSS selector. */
gboolean ms_page_wait_for(MsPage *page, const char *selector, MsDeadline deadline, GError **error);

/* Gives a page that has just arrived a moment to be parsed, and says whether it was. */
gboolean ms_page_is_soon_parsed(MsPage *page, MsDeadline deadline);

/* Until the load event; or until `settled`, since some images never finish. */
gboolean ms_page_wait_loaded(MsPage *page, MsDeadline settled, MsDeadline deadline, GError **error);

/* The same, for as long as a load event is usually worth. */
gboolean ms_page_wait_settled(MsPage *page, MsDeadline deadline, GError **error);

/* Whether the page can still run a script, after a wait for it has failed. */
gboolean ms_page_answers(MsPage *page);
