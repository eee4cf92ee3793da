#include "page/input.h"

#include "base/error.h"
#include "page/locator.h"
#include "page/script.h"
#include "page/survey.h"

#define READ_BACK_MS 1000

static const struct {
    const char *reason;
    const char *before_detail;
    const char *after_detail;
    const char *hint;
} refusals[] = {
    {"ambiguous", "matches ", " elements", "Use a locator that matches only one"},
    {"covered", "is covered by ", "", "Close what covers it first"},
    {"disabled", "is disabled", "", "The page may want other input first"},
    {"hidden", "is hidden", "", "Open what holds it first"},
    {"read_only", "is read-only, or no text box", "", "Name the element that takes the text"},
    {"moving", "never stops moving", "", "Wait for the page to come to rest first"},
};

gboolean ms_input_fail_refused(const char *name, const MsJson *refusal, GError **error)
{
    gsize i = 0;
    while (i + 1 < G_N_ELEMENTS(refusals) &&
           g_strcmp0(refusals[i].reason, ms_json_get_string(refusal, "reason")) != 0)
        i++;
    g_autofree char *detail = ms_json_to_text(ms_json_get(refusal, "detail"));
    g_clear_error(error);
    ms_error_set(error, MS_ERROR_CHECK, refusals[i].reason, "%s %s%s%s", name,
                 refusals[i].before_detail, detail, refusals[i].after_detail);
    return ms_hint(error, "%s", refusals[i].hint);
}

static gboolean aim(MsPage *page, const MsJson *target, const char *means, MsDeadline deadline,
                    GError **error)
{
    g_autoptr(MsJson) refusal = NULL;
    MsDeadline usable_by = deadline;
    while (refusal || ms_page_wait_located(page, target, deadline, error)) {
        g_autoptr(MsJson) outcome = ms_page_call(page, usable_by, error, "aim", "[%p,%s,%i]",
                                                 target, means, refusal != NULL);
        if (ms_json_type(outcome) == MS_JSON_NULL)
            return TRUE;
        if (refusal && ms_error_is(*error, "timeout")) {
            g_autofree char *name = ms_locator_describe(target);
            return ms_input_fail_refused(name, refusal, error);
        }
        if (!outcome && !ms_page_may_retry(error, MS_SCRIPT_READS))
            break;

        gboolean exists = outcome && g_strcmp0(ms_json_get_string(outcome, "reason"), "missing");
        usable_by = exists ? ms_deadline_within(usable_by, MS_USABLE_SECONDS) : deadline;
        ms_json_free(refusal);
        refusal = exists ? g_steal_pointer(&outcome) : NULL;
    }
    return FALSE;
}

gboolean ms_page_aim(MsPage *page, const MsJson *target, MsClickKind kind, MsDeadline deadline,
                     GError **error)
{
    return aim(page, target, kind == MS_CLICK_MOUSE ? "mouse" : "script", deadline, error);
}

double ms_input_mouse_force(const char *type)
{
    return g_str_equal(type, "mousePressed") ? 0.5 : 0;
}

static gboolean press_mouse(MsPage *page, const MsJson *point, MsDeadline deadline, GError **error)
{
    static const char *const events[] = {"mouseMoved", "mousePressed", "mouseReleased"};
    for (gsize i = 0; i < G_N_ELEMENTS(events); i++) {
        g_autoptr(MsJson) done = ms_cdp_call(
            ms_page_cdp(page), ms_page_session(page), deadline, error, "Input.dispatchMouseEvent",
            "{'type':%s,'x':%p,'y':%p,'button':%s,'clickCount':%d,'force':%f}", events[i],
            ms_json_get(point, "x"), ms_json_get(point, "y"), i ? "left" : "none", i > 0,
            ms_input_mouse_force(events[i]));
        if (!done)
            return FALSE;
    }
    return TRUE;
}

gboolean ms_page_click(MsPage *page, const MsJson *target, MsClickKind kind, MsDeadline deadline,
                       gboolean *acted, GError **error)
{
    gboolean mouse = kind == MS_CLICK_MOUSE;
    while (ms_page_aim(page, target, kind, deadline, error)) {
        g_autoptr(MsJson) hit = ms_page_call(page, deadline, error, "click", "[%i]", mouse);
        if (hit ? ms_json_type(hit) == MS_JSON_NULL || ms_json_get_string(hit, "cover")
                : ms_page_may_retry(error, mouse ? MS_SCRIPT_READS : MS_SCRIPT_ACTS))
            continue;
        *acted |= (hit || !mouse) && !ms_json_get_boolean(hit, "editable");
        if (hit)
            return !mouse || press_mouse(page, hit, deadline, error);
        /* It was the click that took the page elsewhere. */
        return ms_page_may_retry(error, MS_SCRIPT_READS);
    }
    return FALSE;
}

gboolean ms_page_check_typed(MsPage *page, MsDeadline deadline, GError **error)
{
    g_autoptr(MsJson) held = ms_page_call(page, deadline, error, "read-back", "[%d]", READ_BACK_MS);
    if (!ms_json_string(held))
        return held != NULL;
    ms_error_set(error, MS_ERROR_CHECK, "text_differs",
                 "the box holds %.300s, not the text that was typed", ms_json_string(held));
    return ms_hint(error, "The text may be too long for it, or it may need another input method");
}

gboolean ms_page_type(MsPage *page, const MsJson *target, const char *text, MsInputMethod method,
                      MsDeadline deadline, GError **error)
{
    g_autoptr(GString) lines = g_string_new(text);
    g_string_replace(lines, "\r\n", "\n", 0);
    g_string_replace(lines, "\r", "\n", 0);
    if (target && !aim(page, target, "typing", deadline, error))
        return FALSE;
    g_autoptr(MsJson) state = ms_page_call(page, deadline, error, "begin-typing", "[%s,%i,%i]",
                                           lines->str, target != NULL, method == MS_INPUT_PASTE);
    if (!state || !ms_page_check(page, error))
        return FALSE;
    if (g_strcmp0(ms_json_string(state), "one_line") == 0) {
        ms_error_set(error, MS_ERROR_CHECK, "one_line", "the box holds one line, the text several");
        return ms_hint(error, "Take the line breaks out");
    }
    if (g_strcmp0(ms_json_string(state), "ready") != 0) {
        ms_error_set(error, MS_ERROR_CHECK, "not_editable", "no editable field has the focus");
        return ms_hint(error, "Click the field first");
    }
    if (method == MS_INPUT_INSERT) {
        g_autoptr(MsJson) typed = ms_cdp_call(ms_page_cdp(page), ms_page_session(page), deadline,
                                              error, "Input.insertText", "{'text':%s}", lines->str);
        if (!typed)
            return FALSE;
    }
    return ms_page_check_typed(page, deadline, error);
}
