/* Passing a page from one command to the next. */
#pragma once

#include "page/page.h"

/* Forgets the command's host, guards and allowances. */
void ms_page_retire(MsPage *page);

/* Readies a retired page to open `url` as a new tab would. FALSE if it cannot. */
gboolean ms_page_reuse(MsPage *page, const char *url, const MsHost *host);
