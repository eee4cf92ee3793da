/* Running a plugin's script that gives items, in as few round trips as there can be. Errors are as
 * in page/script.h. */
#pragma once

#include "page/page.h"

typedef struct {
    const char *source;
    const MsJson *args;
    const char *prelude; /* declarations that it sees, or "" */
} MsExtractor;

/* As ms_page_evaluate. */
MsJson *ms_extractor_run(const MsExtractor *extractor, MsPage *page, MsDeadline deadline,
                         GError **error);

/* For a page that has just arrived: runs it if the page is soon parsed, and `selector` then matches
 * in the top document. Otherwise it is NULL with no error. */
MsJson *ms_extractor_run_if_ready(const MsExtractor *extractor, MsPage *page, const char *selector,
                                  MsDeadline deadline, GError **error);
