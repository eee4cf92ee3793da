/* Pictures of a page. */
#pragma once

#include "page/page.h"

/* `format` is "png", "jpeg" or "webp". A full page is cut at what the format can hold, with a note
 * to the host. */
GBytes *ms_page_screenshot(MsPage *page, const char *format, gboolean full_page,
                           MsDeadline deadline, GError **error);

/* The format that a file's name asks for; "png" if it names none. Fails for one that a browser
 * cannot make. */
const char *ms_screenshot_format(const char *path, GError **error);

GBytes *ms_page_pdf(MsPage *page, MsDeadline deadline, GError **error);
