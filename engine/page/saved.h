#pragma once

#include "page/page.h"

/* Shows a saved page, HTML or JSON, as if it had come from `url`. From then on every HTTP request
 * of the page gets an empty answer, and none reaches the network. */
gboolean ms_page_show_saved(MsPage *page, const char *url, const GString *content,
                            MsDeadline deadline, GError **error);
