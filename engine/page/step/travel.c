#include "page/step/travel.h"

#include "base/error.h"
#include "base/url.h"
#include "page/navigate.h"
#include "page/page-private.h"
#include "page/script.h"
#include "page/step/news.h"

static gboolean close_dialog(MsStep *step, gboolean accept, const char *text, GError **error)
{
    g_autoptr(MsJson) answer = ms_json_build("{'accept':%i}", accept);
    if (text)
        ms_json_set(answer, "promptText", ms_json_new_string(text));
    g_clear_pointer(&step->dialog, g_free);
    ms_step_drop_news(step, "dialog");
    ms_step_begin_action(step);
    return ms_step_call(step, error, "Page.handleJavaScriptDialog", "%p", answer) ||
           ms_step_was_overtaken(step, error);
}

gboolean ms_step_open(MsStep *step, const char *url, GError **error)
{
    if (step->dialog && !close_dialog(step, FALSE, NULL, error))
        return FALSE;
    ms_step_begin_action(step);
    /* So that it is reported even if the tab was there already. */
    *step->url = '\0';
    return ms_page_navigate(step->page, url, step->deadline, error) ||
           (step->dialog && ms_step_was_overtaken(step, error));
}

static gboolean pump(MsStep *step, GError **error)
{
    return ms_cdp_pump(step->cdp, step->page->session, step->deadline, error);
}

static void on_history_event(G_GNUC_UNUSED const char *session, const char *method,
                             G_GNUC_UNUSED const MsJson *params, gpointer moved)
{
    *(gboolean *)moved |= g_str_equal(method, "Page.frameNavigated") ||
                          g_str_equal(method, "Page.navigatedWithinDocument");
}

gboolean ms_step_go(MsStep *step, int offset, GError **error)
{
    if (step->dialog && !close_dialog(step, FALSE, NULL, error))
        return FALSE;
    g_autoptr(MsJson) history = ms_cdp_call(step->cdp, step->page->session, step->deadline, error,
                                            "Page.getNavigationHistory", "{}");
    int index = (int)ms_json_get_number(history, "currentIndex", 0) + offset;
    const MsJson *entry = index < 0 ? NULL : ms_json_first(ms_json_get(history, "entries"));
    for (; entry && index > 0; index--)
        entry = ms_json_next(entry);
    const char *url = ms_json_get_string(entry, "url");
    if (!url || g_str_equal(url, "about:blank"))
        return history && ms_fail(error, MS_ERROR_CHECK, "no_history", "the tab has no %s page",
                                  offset < 0 ? "earlier" : "later");
    if (step->warden.check && !step->warden.check(url, step->warden.data, error))
        return FALSE;

    gboolean moved = FALSE;
    ms_step_begin_action(step);
    ms_cdp_listen(step->cdp, on_history_event, &moved);
    gboolean alive = ms_step_call(step, error, "Page.navigateToHistoryEntry", "{'entryId':%p}",
                                  ms_json_get(entry, "id"));
    while (alive && !moved)
        alive = pump(step, error);
    ms_cdp_unlisten(step->cdp, on_history_event, &moved);
    return alive || ms_step_was_overtaken(step, error);
}

gboolean ms_step_answer_dialog(MsStep *step, gboolean accept, const char *text, GError **error)
{
    const MsWarden *warden = &step->warden;
    if (!step->dialog)
        return ms_fail(error, MS_ERROR_CHECK, "no_dialog", "no dialog is open");
    if (warden->check && (!warden->check(step->page->url, warden->data, error) ||
                          !warden->check(step->dialog_url, warden->data, error)))
        return FALSE;
    /* Without a text the browser would answer with none, whatever its box shows. */
    if (!close_dialog(step, accept, text ? text : step->dialog_default, error))
        return FALSE;
    /* The script that asked now runs on. */
    return step->dialog ||
           ms_step_succeeded(ms_page_call(step->page, step->deadline, error, "drawn", "[]")) ||
           ms_step_was_overtaken(step, error);
}

gboolean ms_step_await_url(MsStep *step, const char *part, GError **error)
{
    /* The guards come first, or the wait would tell of an address that they keep secret. */
    while (!(ms_step_may_read(step, step->page->url) && strstr(step->page->url, part))) {
        if (step->dialog)
            return ms_page_check(step->page, error);
        if (pump(step, error) || ms_error_is(*error, "interrupted")) {
            g_clear_error(error);
            continue;
        }
        if (!ms_error_is(*error, "timeout"))
            return FALSE;
        g_clear_error(error);
        g_autofree char *place = ms_url_for_display(step->page->url);
        return ms_page_check(step->page, error) &&
               ms_fail(error, MS_ERROR_TIMEOUT, "timeout",
                       "timed out waiting for an address with \"%s\"; the tab is at %s", part,
                       place);
    }
    return TRUE;
}
