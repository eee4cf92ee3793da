/* Running a site's command: verify, navigate, wait, act, extract. */
#pragma once

#include "session/session.h"
#include "site/site.h"

typedef struct {
    const MsSite *site;
    const MsPluginCommand *command;
    const MsJson *given; /* the arguments, by name */
    guint limit;         /* 0 for all items */
    /* With a timeout of 0, the command gets as long as its own waits need. */
    MsSessionOptions session;
} MsSiteRequest;

/* Returns an array of items. `error` must not be NULL. */
MsJson *ms_site_run(const MsSiteRequest *request, const MsHost *host, GError **error);

/* Returns the steps that ms_site_run would take, as for ms_actions_describe, and takes none. */
MsJson *ms_site_plan(const MsSiteRequest *request, GError **error);
