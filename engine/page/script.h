/* Running JavaScript in a page. A script runs only in a document that has passed ms_page_check.
 *
 * If the page moves on, the error's reason is "stale_document" when the script never started, and
 * "navigated" when it may have. */
#pragma once

#include "page/page.h"

/* Runs the default export of engine/page/js/NAME.js in the isolated world, and returns its awaited
 * value. `arguments` is an array literal for ms_json_build, followed by its values. */
MsJson *ms_page_call(MsPage *page, MsDeadline deadline, GError **error, const char *name,
                     const char *arguments, ...) G_GNUC_PRINTF(5, 6);

/* The same in the page's own world, so only for a document that holds no script of the site. */
MsJson *ms_page_call_unisolated(MsPage *page, const char *name, const MsJson *arguments,
                                MsDeadline deadline, GError **error);

/* Runs a user's or a plugin's script in the page's own world, with `args` (if not NULL) in scope
 * as data, and returns its awaited value. NaN and the infinities come back as strings. */
MsJson *ms_page_evaluate(MsPage *page, const char *source, const MsJson *args, MsDeadline deadline,
                         GError **error);

typedef enum {
    MS_SCRIPT_READS, /* may run twice */
    MS_SCRIPT_ACTS,  /* must not */
} MsScriptEffect;

/* Clears the error and returns TRUE if it only says that the page moved on, and the script may be
 * tried in the new document. `error` must not be NULL. */
gboolean ms_page_may_retry(GError **error, MsScriptEffect effect);
