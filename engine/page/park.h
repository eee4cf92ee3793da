#pragma once

#include "page/page.h"

/* Makes the tab show an empty document on the origin of `url`, without asking the site for
 * anything. It costs nothing if the keeper's tab is already there. */
gboolean ms_page_park(MsPage *page, const char *url, MsDeadline deadline, GError **error);

/* Waits until a tab from ms_page_new_parked has shown that it is alive. */
gboolean ms_page_await_parked(MsPage *page, MsDeadline deadline, GError **error);
