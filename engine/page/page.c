#include "page/page-private.h"

#include "base/text.h"
#include "keeper/protocol.h"

#define DIALOGS_NOTED 5
/* A refresh that comes later than this is a page's way to stay current, not a redirect. */
#define LONGEST_REDIRECT_DELAY 1.0
#define LEAVING_SECONDS 1.0

static void response_clear(MsResponse *response)
{
    g_free(response->loader);
    ms_json_free(response->headers);
    g_free(response->failure);
    *response = (MsResponse){0};
}

static gboolean is_main_frame(const MsPage *page, const MsJson *params)
{
    return g_strcmp0(ms_json_get_string(params, "frameId"), page->frame) == 0;
}

/* A document's request has the id of its loader. */
static MsResponse *find_response(MsPage *page, const MsJson *params)
{
    const char *request = ms_json_get_string(params, "requestId");
    if (request && g_strcmp0(request, page->next_response.loader) == 0)
        return &page->next_response;
    return request && g_strcmp0(request, page->response.loader) == 0 ? &page->response : NULL;
}

static void on_request(MsPage *page, const MsJson *params)
{
    if (!is_main_frame(page, params) ||
        g_strcmp0(ms_json_get_string(params, "type"), "Document") != 0)
        return;
    response_clear(&page->next_response);
    page->next_response.loader = g_strdup(ms_json_get_string(params, "requestId"));
}

static void on_response(MsPage *page, const MsJson *params)
{
    MsResponse *response = find_response(page, params);
    if (!response)
        return;
    const MsJson *received = ms_json_get(params, "response");
    response->status = (int)ms_json_get_number(received, "status", 0);
    const char *security = ms_json_get_string(received, "securityState");
    response->untrusted = ms_json_get(received, "securityDetails") && security &&
                          g_str_has_prefix(security, "insecure");
    response->cached = ms_json_get_boolean(received, "fromDiskCache") &&
                       !ms_json_get_boolean(received, "fromServiceWorker");
    ms_json_free(response->headers);
    response->headers = ms_json_copy(ms_json_get(received, "headers"));
}

static void on_finished(MsPage *page, const MsJson *params)
{
    MsResponse *response = find_response(page, params);
    if (response)
        response->complete = TRUE;
}

static void on_failed(MsPage *page, const MsJson *params)
{
    MsResponse *response = find_response(page, params);
    if (response == &page->next_response)
        page->leaving_until = 0;
    /* A page cancels its own loading when it moves on, or calls window.stop(). */
    if (!response || ms_json_get_boolean(params, "canceled"))
        return;
    ms_text_assign(&response->failure, ms_json_get_string(params, "errorText"));
    /* A document that was cut off never finishes parsing. */
    if (response == &page->response && !page->error_page)
        ms_cdp_interrupt(page->cdp);
}

static void on_navigated(MsPage *page, const MsJson *params)
{
    const MsJson *frame = ms_json_get(params, "frame");
    if (g_strcmp0(ms_json_get_string(frame, "id"), page->frame) != 0)
        return;
    const char *unreachable = ms_json_get_string(frame, "unreachableUrl");
    const char *url = unreachable ? unreachable : ms_json_get_string(frame, "url");
    g_free(page->url);
    page->url = g_strconcat(url ? url : "", ms_json_get_string(frame, "urlFragment"), NULL);
    page->error_page = unreachable != NULL;
    page->generation++;
    page->parsed = page->loaded = FALSE;
    page->leaving_until = 0;
    g_clear_pointer(&page->main_context, g_free);
    g_clear_pointer(&page->helper_context, g_free);

    response_clear(&page->response);
    if (g_strcmp0(ms_json_get_string(frame, "loaderId"), page->next_response.loader) == 0) {
        page->response = page->next_response;
        page->next_response = (MsResponse){0};
    }
}

static void on_parsed(MsPage *page, G_GNUC_UNUSED const MsJson *params)
{
    page->parsed = TRUE;
}

static void on_loaded(MsPage *page, G_GNUC_UNUSED const MsJson *params)
{
    page->loaded = TRUE;
}

static void on_navigated_within(MsPage *page, const MsJson *params)
{
    const char *url = ms_json_get_string(params, "url");
    if (!is_main_frame(page, params) || !url)
        return;
    ms_text_assign(&page->url, url);
    page->leaving_until = 0;
}

static void on_leaving(MsPage *page, const MsJson *params)
{
    double delay = ms_json_get_number(params, "delay", 0);
    const char *url = ms_json_get_string(params, "url");
    if (is_main_frame(page, params) && delay <= LONGEST_REDIRECT_DELAY && url &&
        g_str_has_prefix(url, "http"))
        page->leaving_until = ms_deadline_in(delay + LEAVING_SECONDS);
}

static void on_context(MsPage *page, const MsJson *params)
{
    const MsJson *context = ms_json_get(params, "context");
    const MsJson *details = ms_json_get(context, "auxData");
    const char *id = ms_json_get_string(context, "uniqueId");
    if (!is_main_frame(page, details))
        return;
    if (ms_json_get_boolean(details, "isDefault"))
        ms_text_assign(&page->main_context, id);
    else if (g_strcmp0(ms_json_get_string(context, "name"), MS_PAGE_WORLD) == 0)
        ms_text_assign(&page->helper_context, id);
}

static void on_dialog(MsPage *page, const MsJson *params)
{
    const char *type = ms_json_get_string(params, "type");
    const char *message = ms_json_get_string(params, "message");
    const char *answer = ms_json_get_string(params, "defaultPrompt");
    gboolean accept = page->accept_dialogs || g_strcmp0(type, "alert") == 0 ||
                      g_strcmp0(type, "beforeunload") == 0;
    if (page->leaves_dialogs && !accept)
        return;
    ms_cdp_post(page->cdp, page->session, "Page.handleJavaScriptDialog",
                "{'accept':%i,'promptText':%s}", accept, answer ? answer : "");

    if (!type || !message)
        return;
    g_autofree char *note =
        g_strdup_printf("%s the page's %s dialog%s%.500s", accept ? "accepted" : "dismissed", type,
                        *message ? ": " : "", message);
    if (g_strcmp0(note, page->last_dialog) != 0 && ++page->dialogs_noted <= DIALOGS_NOTED + 1)
        ms_host_note(page->host, "%s",
                     page->dialogs_noted > DIALOGS_NOTED ? "further dialogs are not shown" : note);
    ms_text_assign(&page->last_dialog, note);
}

static void on_event(const char *session, const char *method, const MsJson *params, gpointer data)
{
    static const struct {
        const char *method;
        void (*handle)(MsPage *page, const MsJson *params);
    } handlers[] = {
        {"Network.requestWillBeSent", on_request},
        {"Network.responseReceived", on_response},
        {"Network.loadingFinished", on_finished},
        {"Network.loadingFailed", on_failed},
        {"Page.frameNavigated", on_navigated},
        {"Page.domContentEventFired", on_parsed},
        {"Page.loadEventFired", on_loaded},
        {"Page.navigatedWithinDocument", on_navigated_within},
        {"Page.frameScheduledNavigation", on_leaving},
        {"Page.javascriptDialogOpening", on_dialog},
        {"Fetch.requestPaused", ms_page_judge_paused_request},
        {"Runtime.executionContextCreated", on_context},
    };
    MsPage *page = data;
    if (g_strcmp0(session, page->session) != 0)
        return;
    for (gsize i = 0; i < G_N_ELEMENTS(handlers); i++)
        if (g_str_equal(method, handlers[i].method))
            handlers[i].handle(page, params);
}

MsPage *ms_page_adopt(MsCdp *cdp, const char *target, const char *session, const char *url,
                      const MsHost *host)
{
    MsPage *page = g_new0(MsPage, 1);
    page->cdp = cdp;
    page->host = host;
    page->frame = g_strdup(target);
    page->session = g_strdup(session);
    page->url = g_strdup(url);
    page->guards = g_array_new(FALSE, FALSE, sizeof(MsGuardEntry));
    page->allowed_statuses = g_array_new(FALSE, FALSE, sizeof(int));

    ms_cdp_listen(cdp, on_event, page);
    return page;
}

MsPage *ms_page_new_parked(MsCdp *cdp, const char *target, const char *session, const char *url,
                           const MsHost *host)
{
    MsPage *page = ms_page_adopt(cdp, target, session, url, host);
    page->needs_setup = TRUE;
    return page;
}

MsPage *ms_page_new(MsCdp *cdp, const char *target, const char *session, const char *url,
                    const MsHost *host)
{
    MsPage *page = ms_page_new_parked(cdp, target, session, url, host);
    ms_page_begin_setup(page);
    return page;
}

void ms_page_begin_setup(MsPage *page)
{
    if (!page->needs_setup)
        return;
    page->needs_setup = FALSE;
    ms_cdp_post(page->cdp, page->session, "Page.enable", "{}");
    /* For the document's status, and to see it cut off. */
    page->setup_call = ms_cdp_send(page->cdp, page->session, "Network.enable", MS_NETWORK_OPTIONS);
    /* A tab in the background would otherwise stop rendering. */
    ms_cdp_post(page->cdp, page->session, "Emulation.setFocusEmulationEnabled", "{'enabled':true}");
}

gboolean ms_page_await_setup(MsPage *page, MsDeadline deadline, GError **error)
{
    ms_page_begin_setup(page);
    if (!page->setup_call)
        return TRUE;
    g_autoptr(MsJson) done = ms_cdp_await(page->cdp, page->setup_call, deadline, error);
    page->setup_call = 0;
    return done != NULL;
}

void ms_page_free(MsPage *page)
{
    ms_cdp_unlisten(page->cdp, on_event, page);
    response_clear(&page->response);
    response_clear(&page->next_response);
    g_array_unref(page->allowed_statuses);
    g_array_unref(page->guards);
    g_free(page->last_dialog);
    g_free(page->frame);
    g_free(page->session);
    g_free(page->url);
    g_free(page->main_context);
    g_free(page->helper_context);
    g_free(page);
}

MsCdp *ms_page_cdp(const MsPage *page)
{
    return page->cdp;
}

const char *ms_page_session(const MsPage *page)
{
    return page->session;
}

const char *ms_page_url(const MsPage *page)
{
    return page->url;
}

int ms_page_status(const MsPage *page)
{
    return page->response.status;
}

void ms_page_add_guard(MsPage *page, MsPageGuard guard, gpointer data)
{
    g_array_prepend_vals(page->guards, &(MsGuardEntry){guard, data}, 1);
}

void ms_page_allow_status(MsPage *page, int status)
{
    g_array_append_val(page->allowed_statuses, status);
}

void ms_page_accept_dialogs(MsPage *page)
{
    page->accept_dialogs = TRUE;
}
