#include "page/step.h"

#include "base/error.h"
#include "base/text.h"
#include "page/mask.h"
#include "page/page-private.h"
#include "page/script.h"
#include "page/wait.h"

/* How long something that the page has announced may take to begin. */
#define DUE_SECONDS 5
/* How long the requests that an action sets off may keep it waiting. Some never end. */
#define REQUEST_SECONDS 2
#define LONGEST_MESSAGE 500
#define MOST_NEWS 20

static void add_news(MsStep *step, MsJson *item)
{
    if (ms_json_length(step->news) < MOST_NEWS || ms_json_get_boolean(item, "open"))
        ms_json_append(step->news, item);
    else
        ms_json_free(item);
}

static void on_dialog(MsStep *step, const MsJson *params)
{
    const char *url = ms_json_get_string(params, "url");
    const char *type = ms_json_get_string(params, "type");
    const char *said = ms_json_get_string(params, "message");
    gboolean open = ms_json_get_boolean(params, "open");
    g_autofree char *message =
        said && url && ms_step_may_read(step, url)
            ? g_utf8_substring(said, 0, MIN(g_utf8_strlen(said, -1), LONGEST_MESSAGE))
            : g_strdup("");
    add_news(step, ms_json_build("{'event':'dialog','type':%s,'message':%s,'open':%i}", type,
                                 message, open));
    if (!open)
        return;
    g_autofree char *words = g_strdup_printf("%s dialog \"%s\"", type, message);
    ms_text_assign(&step->dialog, words);
    ms_text_assign(&step->dialog_url, url);
    if (step->stops_at_dialog)
        ms_cdp_interrupt(step->cdp);
}

static void on_dialog_closed(MsStep *step, G_GNUC_UNUSED const MsJson *params)
{
    g_clear_pointer(&step->dialog, g_free);
}

static void on_window_opening(MsStep *step, G_GNUC_UNUSED const MsJson *params)
{
    step->tab_due = ms_deadline_in(DUE_SECONDS);
}

static void on_tab_opened(MsStep *step, const MsJson *params)
{
    step->tab_due = 0;
    add_news(step, ms_json_build("{'event':'new_tab','tab':%p}", ms_json_get(params, "tab")));
}

static void on_download(MsStep *step, const MsJson *params)
{
    const char *url = ms_json_get_string(params, "url");
    gboolean named =
        url && ms_step_may_read(step, g_str_has_prefix(url, "http") ? url : step->page->url);
    step->download_due = -1;
    add_news(step, ms_json_build("{'event':'download','name':%s}",
                                 named ? ms_json_get_string(params, "suggestedFilename") : ""));
}

static void on_file_chooser(MsStep *step, G_GNUC_UNUSED const MsJson *params)
{
    add_news(step, ms_json_build("{'event':'file_chooser'}"));
}

static gboolean is_top(const MsStep *step, const char *frame)
{
    return g_strcmp0(frame, step->page->frame) == 0;
}

/* A frame counts only if it was a link or a form that sent it off, since adverts come and go. */
static void on_leaving(MsStep *step, const MsJson *params)
{
    const char *frame = ms_json_get_string(params, "frameId");
    const char *url = ms_json_get_string(params, "url");
    const char *reason = ms_json_get_string(params, "reason");
    if (!url || !reason || !g_str_has_prefix(url, "http") ||
        g_strcmp0(ms_json_get_string(params, "disposition"), "currentTab") != 0)
        return;
    if (is_top(step, frame) || g_str_equal(reason, "anchorClick") ||
        g_str_has_prefix(reason, "formSubmission")) {
        ms_text_assign(&step->leaving_frame, frame);
        step->frame_due = ms_deadline_in(DUE_SECONDS);
    }
}

static void on_loading(MsStep *step, const MsJson *params)
{
    const char *kind = ms_json_get_string(params, "navigationType");
    step->loading |=
        is_top(step, ms_json_get_string(params, "frameId")) && kind && !strstr(kind, "ameDocument");
}

static void on_arrived(MsStep *step, const MsJson *params)
{
    const char *frame = ms_json_get_string(params, "frameId");
    int status = step->page->next_response.status;
    /* Content came, and no document: the browser tells of the download a moment later. */
    if (step->loading && is_top(step, frame) && status / 100 == 2 && status != 204 && status != 205)
        ms_step_expect_download(step);
    step->loading &= !is_top(step, frame);
    if (g_strcmp0(frame, step->leaving_frame) == 0)
        step->frame_due = 0;
}

static void on_moved_within(MsStep *step, const MsJson *params)
{
    if (!step->loading)
        on_arrived(step, params);
}

static void on_committed(MsStep *step, const MsJson *params)
{
    if (!is_top(step, ms_json_get_string(ms_json_get(params, "frame"), "id")))
        return;
    step->loading = FALSE;
    step->frame_due = 0;
}

static void on_detached(MsStep *step, const MsJson *params)
{
    step->closed |= g_strcmp0(ms_json_get_string(params, "sessionId"), step->page->session) == 0;
}

static void on_event(const char *session, const char *method, const MsJson *params, gpointer data)
{
    static const struct {
        const char *method;
        void (*handle)(MsStep *step, const MsJson *params);
    } handlers[] = {
        {"Keeper.dialog", on_dialog},
        {"Keeper.tabOpened", on_tab_opened},
        {"Page.javascriptDialogClosed", on_dialog_closed},
        {"Page.windowOpen", on_window_opening},
        {"Page.downloadWillBegin", on_download},
        {"Page.fileChooserOpened", on_file_chooser},
        {"Page.frameRequestedNavigation", on_leaving},
        {"Page.frameStartedNavigating", on_loading},
        {"Page.frameStoppedLoading", on_arrived},
        {"Page.frameDetached", on_arrived},
        {"Page.navigatedWithinDocument", on_moved_within},
        {"Page.frameNavigated", on_committed},
        {"Target.detachedFromTarget", on_detached},
    };
    MsStep *step = data;
    step->crashed |= g_str_equal(method, "Inspector.targetCrashed") &&
                     g_strcmp0(session, step->page->session) == 0;
    for (gsize i = 0; i < G_N_ELEMENTS(handlers); i++)
        if (g_str_equal(method, handlers[i].method))
            handlers[i].handle(step, params);
}

static gboolean check_no_dialog(G_GNUC_UNUSED const char *url, gpointer data, GError **error)
{
    const MsStep *step = data;
    if (!step->dialog)
        return TRUE;
    ms_error_set(error, MS_ERROR_CHECK, "dialog_open", "the page waits at its %s", step->dialog);
    return ms_hint(error, "Answer with `monosurf dialog accept` or `monosurf dialog dismiss`");
}

void ms_step_guard(MsStep *step, MsPage *page)
{
    ms_page_add_guard(page, check_no_dialog, step);
    if (step->warden.check)
        ms_page_add_guard(page, step->warden.check, step->warden.data);
}

MsStep *ms_step_new(MsPage *page, MsWarden warden, int next_ref, MsDeadline deadline)
{
    MsStep *step = g_new0(MsStep, 1);
    step->cdp = page->cdp;
    step->page = page;
    step->deadline = deadline;
    step->warden = warden;
    step->next_ref = next_ref;
    step->frames = g_ptr_array_new();
    step->news = ms_json_new_array();
    ms_step_guard(step, page);
    ms_cdp_listen(step->cdp, on_event, step);
    return step;
}

void ms_step_free(MsStep *step)
{
    ms_cdp_unlisten(step->cdp, on_event, step);
    g_clear_pointer(&step->traffic, ms_traffic_free);
    g_ptr_array_unref(step->frames);
    ms_page_free(step->page);
    ms_json_free(step->news);
    g_free(step->dialog);
    g_free(step->dialog_url);
    g_free(step->url);
    g_free(step->leaving_frame);
    g_free(step);
}

gboolean ms_step_may_read(const MsStep *step, const char *url)
{
    return !step->warden.may_read || step->warden.may_read(url, step->warden.data);
}

void ms_step_count_refs(MsStep *step, const MsJson *answer)
{
    step->next_ref = MAX(step->next_ref, (int)ms_json_get_number(answer, "nextRef", 0));
}

gboolean ms_step_succeeded(MsJson *result)
{
    g_autoptr(MsJson) owned = result;
    return owned != NULL;
}

void ms_step_begin_action(MsStep *step)
{
    if (step->traffic)
        return;
    step->traffic = ms_traffic_new(step->page);
    step->generation = step->page->generation;
    step->url = g_strdup(step->page->url);
    step->download_due = 0;
}

void ms_step_expect_download(MsStep *step)
{
    if (step->download_due == 0)
        step->download_due = ms_deadline_in(DUE_SECONDS);
}

gboolean ms_step_was_overtaken(const MsStep *step, GError **error)
{
    if (!step->traffic || step->crashed)
        return FALSE;
    gboolean left = step->page->generation != step->generation;
    if (!step->dialog && !left && !ms_error_is(*error, "page_gone"))
        return ms_page_may_retry(error, MS_SCRIPT_READS);
    g_clear_error(error);
    return TRUE;
}

/* When to stop waiting for what is under way; in the past if nothing is. */
static MsDeadline busy_until(const MsStep *step, MsDeadline requests_due)
{
    if (step->loading)
        return MS_NO_DEADLINE;
    gboolean asking =
        step->page->generation == step->generation && ms_traffic_is_busy(step->traffic);
    return MAX(MAX(step->frame_due, asking ? requests_due : 0),
               MAX(step->tab_due, step->download_due));
}

static gboolean await_calm(MsStep *step, GError **error)
{
    MsDeadline requests_due = ms_deadline_in(REQUEST_SECONDS);
    gboolean waited = FALSE;
    while (!step->dialog) {
        MsDeadline until = busy_until(step, requests_due);
        g_autoptr(GError) cause = NULL;
        if (ms_deadline_passed(MIN(until, step->loading ? until : step->deadline))) {
            if (!waited || step->page->generation != step->generation)
                break;
            /* The page draws what it has just been told, or goes where that says. */
            ms_json_free(ms_page_call(step->page, step->deadline, NULL, "drawn", "[]"));
            waited = FALSE;
            continue;
        }
        waited = TRUE;
        if (ms_cdp_pump(step->cdp, step->page->session, MIN(until, step->deadline), &cause) ||
            ms_error_is(cause, "interrupted") || (ms_error_is(cause, "timeout") && !step->loading))
            continue;
        if (ms_error_is(cause, "timeout"))
            return ms_fail(error, MS_ERROR_TIMEOUT, "timeout", "the next page has not arrived");
        g_propagate_error(error, g_steal_pointer(&cause));
        return FALSE;
    }
    return TRUE;
}

static gboolean report_arrival(MsStep *step, GError **error)
{
    MsPage *page = step->page;
    gboolean left = page->generation != step->generation;
    if (!left && g_str_equal(page->url, step->url))
        return TRUE;
    gboolean loaded = !left || ms_page_wait_settled(page, step->deadline, error);
    g_autoptr(MsJson) target = ms_cdp_call(step->cdp, NULL, step->deadline, NULL,
                                           "Target.getTargetInfo", "{'targetId':%s}", page->frame);
    const MsJson *info = ms_json_get(target, "targetInfo");
    const char *titled = ms_json_get_string(info, "url");
    g_autofree char *url = ms_mask_url(page->url);
    if (ms_step_may_read(step, page->url) && (!titled || ms_step_may_read(step, titled)))
        add_news(step, ms_json_build("{'event':'navigated','url':%s,'title':%s}", url,
                                     ms_json_get_string(info, "title")));
    if (!loaded && step->dialog)
        g_clear_error(error);
    return !*error;
}

gboolean ms_step_settle(MsStep *step, GError **error)
{
    if (!step->traffic)
        return TRUE;
    if (step->warden.acted)
        step->warden.acted(step->warden.data);
    gboolean settled = await_calm(step, error) && report_arrival(step, error);
    MsWrites writes = ms_traffic_writes(step->traffic);
    if (writes.failed && step->page->generation == step->generation)
        add_news(step,
                 ms_json_build("{'event':'request_failed','status':%d}", writes.failed_status));
    if (!step->closed || step->crashed)
        return settled;
    g_clear_error(error);
    add_news(step, ms_json_build("{'event':'closed'}"));
    return TRUE;
}
