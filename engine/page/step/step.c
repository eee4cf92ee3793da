#include "page/step/step.h"

#include "base/error.h"
#include "page/evidence/mask.h"
#include "page/page-private.h"
#include "page/script.h"
#include "page/step/news.h"
#include "page/wait.h"

/* How long the requests that an action sets off may keep it waiting. Some never end. */
#define REQUEST_SECONDS 2

static gboolean check_no_dialog(G_GNUC_UNUSED const char *url, gpointer data, GError **error)
{
    const MsStep *step = data;
    if (!step->dialog)
        return TRUE;
    ms_error_set(error, MS_ERROR_CHECK, "dialog_open", "the page waits at its %s", step->dialog);
    return ms_hint(error, "Answer with `monosurf dialog accept` or `monosurf dialog dismiss`");
}

void ms_step_take_in(MsStep *step, MsPage *page)
{
    page->keeps_helpers = TRUE;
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
    step->passwords = ms_passwords_new();
    ms_step_take_in(step, page);
    ms_cdp_listen(step->cdp, ms_step_hear, step);
    return step;
}

void ms_step_free(MsStep *step)
{
    ms_cdp_unlisten(step->cdp, ms_step_hear, step);
    g_clear_pointer(&step->traffic, ms_traffic_free);
    g_ptr_array_unref(step->frames);
    ms_page_free(step->page);
    ms_json_free(step->news);
    ms_passwords_free(step->passwords);
    g_free(step->new_password);
    g_free(step->dialog);
    g_free(step->dialog_url);
    g_free(step->dialog_default);
    g_free(step->url);
    g_free(step->leaving_frame);
    g_free(step);
}

gboolean ms_step_may_read(const MsStep *step, const char *url)
{
    return !step->warden.may_read || step->warden.may_read(url, step->warden.data);
}

char *ms_step_mask(const MsStep *step, const char *url)
{
    g_autofree char *by_name = url ? ms_mask_url(url) : NULL;
    return by_name ? ms_passwords_mask(step->passwords, by_name) : NULL;
}

void ms_step_mask_links(const MsStep *step, const MsPage *page, GString *text)
{
    g_autofree char *url = g_strndup(page->url, strcspn(page->url, "#"));
    g_autofree char *masked = ms_step_mask(step, url);
    if (!g_str_equal(url, masked))
        g_string_replace(text, url, masked, 0);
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
    g_autofree char *url = ms_step_mask(step, page->url);
    g_autofree char *title = ms_step_mask(step, ms_json_get_string(info, "title"));
    if (ms_step_may_read(step, page->url) && (!titled || ms_step_may_read(step, titled)))
        ms_step_add_news(step,
                         ms_json_build("{'event':'navigated','url':%s,'title':%s}", url, title));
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
        ms_step_add_news(
            step, ms_json_build("{'event':'request_failed','status':%d}", writes.failed_status));
    if (!step->closed || step->crashed)
        return settled;
    g_clear_error(error);
    ms_step_add_news(step, ms_json_build("{'event':'closed'}"));
    return TRUE;
}
