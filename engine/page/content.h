/* Reading what a page shows. */
#pragma once

#include "page/page.h"

/* Returns {url, status, title, FORM}, where `form` is "text", "markdown" or "html". Frames from
 * other origins are left out, with a note to the host. */
MsJson *ms_page_read(MsPage *page, const char *form, MsDeadline deadline, GError **error);

/* Parses an array of strings of the form NAME=SELECTOR[@ATTRIBUTE]; NULL is no fields. */
MsJson *ms_fields_parse(const MsJson *specs, GError **error);

/* Returns an object for each match of `selector`, with parsed `fields`. */
MsJson *ms_page_extract(MsPage *page, const char *selector, const MsJson *fields,
                        MsDeadline deadline, GError **error);

/* Fails with the reason "bad_selector" unless each string in the array is empty or a selector. */
gboolean ms_page_check_selectors(MsPage *page, const MsJson *selectors, MsDeadline deadline,
                                 GError **error);
