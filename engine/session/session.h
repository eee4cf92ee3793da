/* A command's tab, in whichever browser the user chose: a throwaway one, a profile's, or one that
 * somebody else runs. */
#pragma once

#include "page/page.h"
#include "plugin/plugin.h"
#include "store/profile.h"

typedef struct MsSession MsSession;

typedef struct {
    const char *profile;
    gboolean ephemeral;
    const char *browser; /* as for ms_browser_choose */
    const char *cdp_url;
    const char *tab; /* with cdp_url: part of the URL or title of the open tab to use */
    gboolean headed;
    gboolean insecure; /* not for a site command */
    double timeout;    /* of the command's work, in seconds */

    /* What the tab is for. */
    const char *url;
    const MsPlugin *plugin; /* NULL unless it is a site command */
    const char *checksum;   /* of that plugin */
    gboolean acts;          /* the command needs the write grant */
    gboolean fetches;       /* it will try to do without drawing the page */
} MsSessionOptions;

/* `error` must not be NULL. */
MsSession *ms_session_open(const MsSessionOptions *options, const MsHost *host, GError **error);

/* Closes what ms_session_open opened, and nothing else. */
void ms_session_close(MsSession *session);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsSession, ms_session_close)

MsPage *ms_session_page(const MsSession *session);

/* NULL unless the browser is a profile's. */
const MsProfile *ms_session_profile(const MsSession *session);

/* Enters a site command in the audit log. Call it before the command changes anything. */
gboolean ms_session_record_write(MsSession *session, const char *command, GError **error);

/* The command's one deadline. It starts when the browser is ready. */
MsDeadline ms_session_deadline(const MsSession *session);
