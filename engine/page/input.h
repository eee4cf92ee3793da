/* Acting on a page. */
#pragma once

#include "page/page.h"

/* Clicks the first match with element.click(), once it exists. A disabled one is MS_ERROR_CHECK.
 * `error` must not be NULL. */
gboolean ms_page_click(MsPage *page, const char *selector, MsDeadline deadline, GError **error);

/* Types into the focused field with real input events. A line break never submits. */
gboolean ms_page_type(MsPage *page, const char *text, MsDeadline deadline, GError **error);
