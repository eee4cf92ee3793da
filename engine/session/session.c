#include "session/session.h"

#include "base/error.h"
#include "base/url.h"
#include "browser/launch.h"
#include "browser/throwaway.h"
#include "cdp/endpoint.h"
#include "keeper/control.h"
#include "keeper/shared.h"
#include "page/navigate.h"
#include "page/park.h"
#include "session/confine.h"
#include "session/hydrate.h"
#include "session/ladder.h"
#include "session/loan.h"
#include "session/permit.h"
#include "session/spare.h"
#include "store/audit.h"

#define LEASE_ATTEMPTS 3
#define COOKIE_SECONDS 2

struct MsSession {
    const MsHost *host;
    MsThrowaway *throwaway;
    MsProfile *profile;
    MsStore *store;
    MsPermit *permit;
    MsConfine *confine;
    const MsPlugin *plugin;
    MsCdp *cdp;
    MsCdp *lender; /* the profile's keeper, while `cdp` is a throwaway browser with a loan */
    MsLoan *loan;
    MsTab tab;
    MsPage *page;
    MsSpare *spare; /* where the tab goes in the end */
    MsDeadline deadline;
};

static gboolean open_throwaway(MsSession *session, const MsSessionOptions *options,
                               const MsHost *host, GError **error)
{
    MsStream *pipe = NULL;
    MsLaunch launch = {.pipe = &pipe, .headed = options->headed, .blocks_popups = TRUE};
    session->throwaway = ms_throwaway_launch(options->browser, launch, error);
    if (!session->throwaway)
        return FALSE;
    session->cdp = ms_cdp_new(pipe, host->cancel);

    MsDeadline deadline = ms_deadline_in(MAX(options->timeout, MS_LAUNCH_SECONDS));
    if (!ms_tab_open(&session->tab, session->cdp,
                     options->headed ? MS_FOREGROUND_TAB : MS_HEADLESS_TAB, deadline, error)) {
        ms_throwaway_explain_failure(session->throwaway, error);
        return FALSE;
    }
    ms_cdp_post(session->cdp, NULL, "Browser.setDownloadBehavior", "{'behavior':'deny'}");
    session->page =
        ms_page_new(session->cdp, session->tab.target, session->tab.session, "about:blank", host);
    return TRUE;
}

static gboolean take_spare(MsSession *session, const MsSessionOptions *options, const MsHost *host)
{
    if (!host->spare || options->acts || options->insecure)
        return FALSE;
    g_autofree char *browser =
        g_strdup_printf("%s %s %s %d", options->cdp_url ? options->cdp_url : "",
                        session->profile ? session->profile->name : "",
                        options->browser ? options->browser : "", options->headed);
    session->spare = host->spare;
    session->page = ms_spare_take(host->spare, browser, options->url, host, &session->tab);
    session->cdp = session->page ? ms_page_cdp(session->page) : NULL;
    return session->page != NULL;
}

static gboolean borrow_cookies(MsSession *session, MsCdp *lender, const char *address,
                               MsDeadline deadline, GError **error)
{
    g_autoptr(GUri) url = ms_url_parse(address, NULL);
    return !url || (session->loan = ms_loan_new(lender, session->cdp, session->tab.context,
                                                g_uri_get_host(url), deadline, error));
}

static gboolean open_external(MsSession *session, const MsSessionOptions *options,
                              const MsHost *host, GError **error)
{
    if (take_spare(session, options, host))
        return TRUE;
    MsDeadline deadline = ms_deadline_in(options->timeout);
    MsStream *stream = ms_endpoint_connect(options->cdp_url, host, deadline, error);
    if (!stream)
        return FALSE;
    session->cdp = ms_cdp_new(stream, host->cancel);

    MsTab *tab = &session->tab;
    if (options->insecure && !options->tab)
        ms_tab_set_apart(tab, session->cdp, deadline);
    if (options->tab || !ms_tab_open(tab, session->cdp, MS_BACKGROUND_TAB, deadline, error)) {
        /* Electron and WebView2 refuse to open a tab. */
        if (!options->tab && (tab->opened || !ms_error_is(*error, "protocol")))
            return FALSE;
        g_clear_error(error);
        if (!ms_tab_borrow(tab, session->cdp, options->tab, deadline, error))
            return FALSE;
    }
    session->page = ms_page_new(session->cdp, tab->target, tab->session, "about:blank", host);
    ms_page_refuse_downloads(session->page);
    ms_page_keep_rendering(session->page);
    return !tab->opened || !tab->context ||
           borrow_cookies(session, session->cdp, options->url, deadline, error);
}

static gboolean lease_tab(MsSession *session, const MsSessionOptions *options, const MsHost *host,
                          GError **error)
{
    MsManagedOptions launch = {
        .browser = options->browser, .headed = options->headed, .timeout = options->timeout};
    g_autoptr(MsJson) status = NULL;
    session->cdp = session->profile
                       ? ms_keeper_connect(session->profile, &launch, host, &status, error)
                       : ms_shared_browser_connect(host->shared_browser, &launch, host, error);
    if (!session->cdp)
        return FALSE;

    MsDeadline deadline = ms_deadline_in(MAX(options->timeout, MS_LAUNCH_SECONDS));
    g_autofree char *origin = ms_url_origin(options->url);
    g_autoptr(MsJson) lease =
        ms_cdp_call(session->cdp, NULL, deadline, error, "Keeper.lease", "{'origin':%s}", origin);
    if (!lease)
        return FALSE;
    session->page = (options->fetches ? ms_page_new_parked : ms_page_new)(
        session->cdp, ms_json_get_string(lease, "targetId"), ms_json_get_string(lease, "sessionId"),
        ms_json_get_string(lease, "url"), host);
    if (options->headed || ms_json_get_boolean(status, "headed"))
        ms_page_keep_rendering(session->page);
    if (ms_json_get_boolean(status, "shared"))
        ms_page_refuse_downloads(session->page);
    return (options->fetches ? ms_page_await_parked : ms_page_await_setup)(session->page, deadline,
                                                                           error);
}

/* A tab that has not answered yet may have crashed or been closed a moment ago. Nothing has been
 * done in it, so the command can take another. */
static gboolean open_kept(MsSession *session, const MsSessionOptions *options, const MsHost *host,
                          GError **error)
{
    if (take_spare(session, options, host))
        return TRUE;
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

static gboolean guard_permit(const char *url, gpointer permit, GError **error)
{
    return ms_permit_check_url(permit, url, error);
}

static gboolean obtain_permit(MsSession *session, const MsSessionOptions *options,
                              const MsHost *host, GError **error)
{
    session->permit =
        ms_permit_obtain(session->store, session->profile, options->plugin, options->checksum,
                         options->acts ? MS_ACCESS_WRITE : MS_ACCESS_READ, host, error);
    return session->permit && ms_permit_check_url(session->permit, options->url, error);
}

static gboolean open_managed(MsSession *session, const MsSessionOptions *options,
                             const MsHost *host, GError **error)
{
    if ((options->plugin && !obtain_permit(session, options, host, error)) ||
        !open_kept(session, options, host, error))
        return FALSE;

    MsLiveProfile live = {session->store,
                          session->profile,
                          session->cdp,
                          host,
                          ms_deadline_in(MAX(options->timeout, MS_LAUNCH_SECONDS)),
                          ms_page_session(session->page),
                          options->url};
    if (!options->plugin)
        return !options->url || ms_hydrate_url(&live, options->url, error);
    ms_page_add_guard(session->page, guard_permit, session->permit);
    return ms_hydrate_site(&live, options->plugin, error);
}

/* A browser reuses an unchecked connection for anyone, cookies and all, and cannot be told to drop
 * it. So the profile's browser never makes one, and lends the site's cookies to a throwaway. */
static gboolean open_apart(MsSession *session, const MsSessionOptions *options, const MsHost *host,
                           GError **error)
{
    MsManagedOptions launch = {.browser = options->browser, .timeout = options->timeout};
    g_autoptr(MsJson) status = NULL;
    session->lender = ms_keeper_connect(session->profile, &launch, host, &status, error);
    MsLiveProfile live = {session->store, session->profile, session->lender, host,
                          ms_deadline_in(MAX(options->timeout, MS_LAUNCH_SECONDS))};
    MsSessionOptions apart = *options;
    apart.browser = options->browser ? options->browser : session->profile->browser_path;
    if (!session->lender || !ms_hydrate_url(&live, options->url, error) ||
        !open_throwaway(session, &apart, host, error))
        return FALSE;
    return borrow_cookies(session, session->lender, options->url, live.deadline, error);
}

static gboolean open_tab(MsSession *session, const MsSessionOptions *options, const MsHost *host,
                         GError **error)
{
    MsLadder ladder = options->plugin ? MS_LADDER_FULL : MS_LADDER_SHORT;
    if (!options->ephemeral && !options->cdp_url &&
        !ms_ladder_choose(options->profile, ladder, host, &session->store, &session->profile,
                          error))
        return FALSE;
    if (host->confinement && !options->plugin) {
        session->confine = ms_confine_new(session->profile, host->confinement, error);
        if (!session->confine || !ms_confine_check(options->url, session->confine, error))
            return FALSE;
    }
    if (options->cdp_url)
        return open_external(session, options, host, error);
    if (session->profile)
        return (options->insecure ? open_apart : open_managed)(session, options, host, error);
    gboolean shares = host->shared_browser && !options->insecure;
    return (shares ? open_kept : open_throwaway)(session, options, host, error);
}

/* Without a context of its own, an unchecked connection would serve the person's tabs too. */
static gboolean relax_certificates(MsSession *session, const MsSessionOptions *options,
                                   GError **error)
{
    if (!options->cdp_url || (session->tab.opened && session->tab.context))
        return ms_page_accept_any_certificate(session->page, session->deadline, error);
    ms_page_trust_as_browser_does(session->page);
    return TRUE;
}

MsSession *ms_session_open(const MsSessionOptions *options, const MsHost *host, GError **error)
{
    g_autoptr(MsSession) session = g_new0(MsSession, 1);
    session->host = host;
    session->plugin = options->plugin;
    if (!open_tab(session, options, host, error))
        return NULL;
    if (session->confine)
        ms_page_add_guard(session->page, ms_confine_check, session->confine);
    session->deadline = ms_deadline_in(options->timeout);
    if (options->insecure && !relax_certificates(session, options, error))
        return NULL;
    return g_steal_pointer(&session);
}

static void leave_spare(MsSession *session)
{
    ms_spare_keep(session->spare, g_steal_pointer(&session->page), &session->tab);
    session->cdp = NULL;
}

/* A script's cookie is sent on without waiting, but a read waits behind it. */
static gboolean return_cookies(MsSession *session, GError **error)
{
    ms_json_free(ms_cdp_call(session->cdp, session->tab.session, ms_deadline_in(COOKIE_SECONDS),
                             NULL, "Runtime.evaluate", "{'expression':'void document.cookie'}"));
    return ms_loan_end(session->loan, error);
}

void ms_session_close(MsSession *session)
{
    g_autoptr(GError) error = NULL;
    if (session->loan && !return_cookies(session, &error))
        ms_host_note(session->host, "the browser did not get the site's new cookies: %s",
                     error->message);
    g_clear_pointer(&session->lender, ms_cdp_free);
    if (session->throwaway)
        ms_throwaway_free(session->throwaway);
    else if (session->spare && session->page && (session->tab.opened || !session->tab.target))
        leave_spare(session);
    else if (session->cdp)
        ms_tab_close(&session->tab, session->cdp);
    g_clear_pointer(&session->page, ms_page_free);
    g_clear_pointer(&session->cdp, ms_cdp_free);
    g_clear_pointer(&session->confine, ms_confine_free);
    g_clear_pointer(&session->permit, ms_permit_free);
    g_clear_pointer(&session->store, ms_store_close);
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

gboolean ms_session_record_write(MsSession *session, const char *command, GError **error)
{
    if (!session->store)
        session->store = ms_store_open(error);
    return session->store &&
           ms_audit_record(session->store, error, session->profile ? session->profile->name : NULL,
                           session->plugin->domain, "write", "%s", command);
}

MsDeadline ms_session_deadline(const MsSession *session)
{
    return session->deadline;
}
