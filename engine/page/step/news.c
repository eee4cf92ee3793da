#include "page/step/news.h"

#include "base/text.h"
#include "page/page-private.h"

/* How long something that the page has announced may take to begin. */
#define DUE_SECONDS 5
#define LONGEST_MESSAGE 500
#define MOST_NEWS 20

void ms_step_expect_download(MsStep *step)
{
    if (step->download_due == 0)
        step->download_due = ms_deadline_in(DUE_SECONDS);
}

void ms_step_drop_news(MsStep *step, const char *event)
{
    MsJson *newest = NULL;
    ms_json_foreach(item, step->news)
        if (g_strcmp0(ms_json_get_string(item, "event"), event) == 0)
            newest = item;
    if (newest)
        ms_json_free(ms_json_detach(step->news, newest));
}

void ms_step_add_news(MsStep *step, MsJson *item)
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
    ms_step_add_news(step, ms_json_build("{'event':'dialog','type':%s,'message':%s,'open':%i}",
                                         type, message, open));
    if (!open)
        return;
    g_autofree char *words = g_strdup_printf("%s dialog \"%s\"", type, message);
    ms_text_assign(&step->dialog, words);
    ms_text_assign(&step->dialog_url, url);
    ms_text_assign(&step->dialog_default, ms_json_get_string(params, "defaultPrompt"));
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
    ms_step_add_news(step,
                     ms_json_build("{'event':'new_tab','tab':%p}", ms_json_get(params, "tab")));
}

static void on_download(MsStep *step, const MsJson *params)
{
    const char *url = ms_json_get_string(params, "url");
    gboolean named =
        url && ms_step_may_read(step, g_str_has_prefix(url, "http") ? url : step->page->url);
    step->download_due = ms_deadline_in(0);
    ms_step_add_news(step,
                     ms_json_build("{'event':'download','name':%s}",
                                   named ? ms_json_get_string(params, "suggestedFilename") : ""));
}

static void on_file_chooser(MsStep *step, G_GNUC_UNUSED const MsJson *params)
{
    ms_step_add_news(step, ms_json_build("{'event':'file_chooser'}"));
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

static gboolean has_content(int status)
{
    return status / 100 == 2 && status != 204 && status != 205;
}

static gboolean is_leaving(const MsStep *step, const char *frame)
{
    return frame && g_strcmp0(frame, step->leaving_frame) == 0;
}

static void on_response(MsStep *step, const MsJson *params)
{
    const char *frame = ms_json_get_string(params, "frameId");
    if (is_leaving(step, frame) && !is_top(step, frame) &&
        g_strcmp0(ms_json_get_string(params, "type"), "Document") == 0)
        step->frame_has_content =
            has_content((int)ms_json_get_number(ms_json_get(params, "response"), "status", 0));
}

static void on_arrived(MsStep *step, const MsJson *params)
{
    const char *frame = ms_json_get_string(params, "frameId");
    /* Content came, and no document: the browser tells of the download a moment later. */
    if (is_top(step, frame) ? step->loading && has_content(step->page->next_response.status)
                            : is_leaving(step, frame) && step->frame_has_content)
        ms_step_expect_download(step);
    step->loading &= !is_top(step, frame);
    if (!is_leaving(step, frame))
        return;
    step->frame_due = 0;
    step->frame_has_content = FALSE;
}

/* Also when it moves to a process of its own, with its content. */
static void on_frame_gone(MsStep *step, const MsJson *params)
{
    step->frame_has_content &= !is_leaving(step, ms_json_get_string(params, "frameId"));
    on_arrived(step, params);
}

static void on_moved_within(MsStep *step, const MsJson *params)
{
    if (!step->loading)
        on_arrived(step, params);
}

static void on_committed(MsStep *step, const MsJson *params)
{
    const char *frame = ms_json_get_string(ms_json_get(params, "frame"), "id");
    step->frame_has_content &= !is_leaving(step, frame);
    if (!is_top(step, frame))
        return;
    step->loading = FALSE;
    step->frame_due = 0;
}

static void on_detached(MsStep *step, const MsJson *params)
{
    step->closed |= g_strcmp0(ms_json_get_string(params, "sessionId"), step->page->session) == 0;
}

void ms_step_hear(const char *session, const char *method, const MsJson *params, gpointer data)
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
        {"Page.frameDetached", on_frame_gone},
        {"Page.navigatedWithinDocument", on_moved_within},
        {"Page.frameNavigated", on_committed},
        {"Network.responseReceived", on_response},
        {"Target.detachedFromTarget", on_detached},
    };
    MsStep *step = data;
    step->crashed |= g_str_equal(method, "Inspector.targetCrashed") &&
                     g_strcmp0(session, step->page->session) == 0;
    for (gsize i = 0; i < G_N_ELEMENTS(handlers); i++)
        if (g_str_equal(method, handlers[i].method))
            handlers[i].handle(step, params);
}
