#pragma once

#include "page/page.h"

/* Makes the tab show an empty document on the origin of `url`, without asking the site for
 * anything. It costs nothing if the keeper's tab is already there. */
gboolean ms_page_park(MsPage *page, const char *url, MsDeadline deadline, GError **error);
