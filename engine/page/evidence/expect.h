#pragma once

#include "page/page.h"

/* Waits until the page shows a match of each of `selectors`, and each of `texts`, all at once. They
 * are arrays of strings, or NULL. At the deadline it fails with MS_ERROR_CHECK, and says what the
 * page showed. `error` must not be NULL. */
gboolean ms_page_expect(MsPage *page, const MsJson *selectors, const MsJson *texts,
                        MsDeadline deadline, GError **error);
