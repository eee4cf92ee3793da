#include "session/session.h"

#include "base/error.h"
#include "browser/launch.h"
#include "browser/throwaway.h"
#include "cdp/endpoint.h"
#include "page/navigate.h"
#include "session/tab.h"

struct MsSession {
    MsThrowaway *throwaway;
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

MsSession *ms_session_open(const MsSessionOptions *options, const MsHost *host, GError **error)
{
    g_autoptr(MsSession) session = g_new0(MsSession, 1);
    if (!(options->cdp_url ? open_external : open_throwaway)(session, options, host, error))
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
    ms_tab_clear(&session->tab);
    g_free(session);
}

MsPage *ms_session_page(const MsSession *session)
{
    return session->page;
}

MsDeadline ms_session_deadline(const MsSession *session)
{
    return session->deadline;
}
