/* Running a site's command: verify, navigate, wait, act, extract. */
#pragma once

#include "session/session.h"
#include "site/site.h"

typedef struct {
    const MsSite *site;
    const MsPluginCommand *command;
    const MsJson *given; /* the arguments, by name */
    guint limit;         /* 0 for the items of one page */
    gboolean dry_run;
    const GString *saved_page; /* to read in place of the site, in a throwaway browser; or NULL */
    /* With a timeout of 0, the command gets as long as its own waits need. */
    MsSessionOptions session;
} MsSiteRequest;

/* Returns an array of items. A dry run stops before the action that sends, or with none marked,
 * before anything; it returns {step, action, value, ran} for each step. `error` must not be NULL.
 */
MsJson *ms_site_run(const MsSiteRequest *request, const MsHost *host, GError **error);
