/* One command's stay on its site: opening a page, and reading it. Private to
 * site/. `error` must not be NULL. */
#pragma once

#include "page/traffic.h"
#include "plugin/plugin.h"

typedef struct {
    const MsPlugin *plugin;
    const MsPluginCommand *command;
    const MsJson *args;
    const char *url; /* the command's own */
    const MsHost *host;
    MsPage *page;
    MsDeadline deadline;
    const GString *saved_page;
    const char *login; /* the command to type to sign this browser in */

    MsTraffic *traffic;
    MsJson *signs;
    MsJson *survey;   /* the last one, of the page in hand */
    gboolean fetched; /* that page was never drawn */
    int status;       /* and this was its HTTP status */
} MsVisit;

/* Completes a visit whose first group of members is set. */
void ms_visit_begin(MsVisit *visit);
void ms_visit_clear(MsVisit *visit);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MsVisit, ms_visit_clear)

/* Fails unless the command may use the document at `url`; a sign-in page is MS_ERROR_LOGIN. */
gboolean ms_visit_check_url(const MsVisit *visit, const char *url, GError **error);

/* Navigates or fetches, as the command's mode says. */
gboolean ms_visit_open(MsVisit *visit, const char *url, GError **error);

/* Runs extract_js once, and checks its items against the shape. With a `gate`, that is only
 * as by ms_extractor_run_if_ready. */
MsJson *ms_visit_extract(const MsVisit *visit, const char *gate, GError **error);

/* Whether the last survey found "ready", "empty", "missing", "banner", "wall" or "challenge". */
gboolean ms_visit_shows(const MsVisit *visit, const char *sign);
