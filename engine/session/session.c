#include "session/session.h"

#include "base/error.h"
#include "base/url.h"
#include "browser/launch.h"
#include "browser/throwaway.h"
#include "cdp/endpoint.h"
#include "keeper/control.h"
#include "page/navigate.h"
#include "session/ladder.h"
#include "session/tab.h"

#define LEASE_ATTEMPTS 3

struct MsSession {
    MsThrowaway *throwaway;
    MsProfile *profile;
    MsCdp *cdp;
    MsTab tab;
    MsPage *page;
    MsDeadline deadline;
};

static gboolean open_throwaway(MsSession *session, const MsSessionOptions *options,
                               const MsHost *host, GError **error)
{
    MsStream *pipe = NULL;
    session->throwaway = ms_throwaway_launch(options->browser, options->headed, &pipe, error);
    if (!session->throwaway)
        return FALSE;
    session->cdp = ms_cdp_new(pipe, host->cancel);

    MsDeadline deadline = ms_deadline_in(MAX(options->timeout, MS_LAUNCH_SECONDS));
    if (!ms_tab_open(&session->tab, session->cdp, FALSE, deadline, error)) {
        ms_throwaway_explain_failure(session->throwaway, error);
        return FALSE;
    }
    ms_cdp_post(session->cdp, NULL, "Browser.setDownloadBehavior", "{'behavior':'deny'}");
    session->page =
        ms_page_new(session->cdp, session->tab.target, session->tab.session, "about:blank", host);
    return TRUE;
}

static gboolean open_external(MsSession *session, const MsSessionOptions *options,
                              const MsHost *host, GError **error)
{
    MsDeadline deadline = ms_deadline_in(options->timeout);
    MsStream *stream = ms_endpoint_connect(options->cdp_url, host, deadline, error);
    if (!stream)
        return FALSE;
    session->cdp = ms_cdp_new(stream, host->cancel);

    MsTab *tab = &session->tab;
    if (options->tab || !ms_tab_open(tab, session->cdp, TRUE, deadline, error)) {
        /* Electron and WebView2 refuse to open a tab. */
        if (!options->tab && (tab->opened || !ms_error_is(*error, "protocol")))
            return FALSE;
        g_clear_error(error);
        if (!ms_tab_borrow(tab, session->cdp, options->tab, deadline, error))
            return FALSE;
    }
    session->page = ms_page_new(session->cdp, tab->target, tab->session, "about:blank", host);
    ms_page_refuse_downloads(session->page);
    return TRUE;
}

static gboolean lease_tab(MsSession *session, const MsSessionOptions *options, const MsHost *host,
                          GError **error)
{
    MsManagedOptions launch = {
        .browser = options->browser, .headed = options->headed, .timeout = options->timeout};
    g_autoptr(MsJson) status = NULL;
    session->cdp = ms_keeper_connect(session->profile, &launch, host, &status, error);
    if (!session->cdp)
        return FALSE;

    MsDeadline deadline = ms_deadline_in(MAX(options->timeout, MS_LAUNCH_SECONDS));
    g_autofree char *origin = ms_url_origin(options->url);
    g_autoptr(MsJson) lease =
        ms_cdp_call(session->cdp, NULL, deadline, error, "Keeper.lease", "{'origin':%s}", origin);
    if (!lease)
        return FALSE;
    session->page =
        ms_page_new(session->cdp, ms_json_get_string(lease, "targetId"),
                    ms_json_get_string(lease, "sessionId"), ms_json_get_string(lease, "url"), host);
    if (ms_json_get_boolean(status, "shared"))
        ms_page_refuse_downloads(session->page);
    return ms_page_await_setup(session->page, deadline, error);
}

/* A tab that has not answered yet may have crashed or been closed a moment ago. Nothing has been
 * done in it, so the command can take another. */
static gboolean open_managed(MsSession *session, const MsSessionOptions *options,
                             const MsHost *host, GError **error)
{
    for (int attempt = 1; !lease_tab(session, options, host, error); attempt++) {
        if (!session->cdp || attempt == LEASE_ATTEMPTS ||
            ms_error_get_code(*error) != MS_ERROR_BROWSER)
            return FALSE;
        g_clear_error(error);
        g_clear_pointer(&session->page, ms_page_free);
        g_clear_pointer(&session->cdp, ms_cdp_free);
    }
    return TRUE;
}

static gboolean open_tab(MsSession *session, const MsSessionOptions *options, const MsHost *host,
                         GError **error)
{
    if (options->cdp_url)
        return open_external(session, options, host, error);
    MsLadder ladder = options->plugin ? MS_LADDER_FULL : MS_LADDER_SHORT;
    if (!options->ephemeral &&
        !ms_ladder_choose(options->profile, ladder, host, &session->profile, error))
        return FALSE;
    return (session->profile ? open_managed : open_throwaway)(session, options, host, error);
}

MsSession *ms_session_open(const MsSessionOptions *options, const MsHost *host, GError **error)
{
    g_autoptr(MsSession) session = g_new0(MsSession, 1);
    if (!open_tab(session, options, host, error))
        return NULL;
    session->deadline = ms_deadline_in(options->timeout);
    if (options->insecure &&
        !ms_page_accept_any_certificate(session->page, session->deadline, error))
        return NULL;
    return g_steal_pointer(&session);
}

void ms_session_close(MsSession *session)
{
    if (session->throwaway)
        ms_throwaway_free(session->throwaway);
    else if (session->cdp)
        ms_tab_close(&session->tab, session->cdp);
    g_clear_pointer(&session->page, ms_page_free);
    g_clear_pointer(&session->cdp, ms_cdp_free);
    g_clear_pointer(&session->profile, ms_profile_free);
    ms_tab_clear(&session->tab);
    g_free(session);
}

MsPage *ms_session_page(const MsSession *session)
{
    return session->page;
}

const MsProfile *ms_session_profile(const MsSession *session)
{
    return session->profile;
}

MsDeadline ms_session_deadline(const MsSession *session)
{
    return session->deadline;
}
