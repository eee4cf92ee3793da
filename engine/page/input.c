#include "page/input.h"

#include "base/error.h"
#include "page/page-private.h"
#include "page/script.h"
#include "page/wait.h"

gboolean ms_page_click(MsPage *page, const char *selector, MsDeadline deadline, GError **error)
{
    while (ms_page_wait_for(page, selector, deadline, error)) {
        g_autoptr(MsJson) outcome = ms_page_call(page, deadline, error, "click", "[%s]", selector);
        if (!outcome && !ms_page_may_retry(error, MS_SCRIPT_ACTS))
            return FALSE;
        if (g_strcmp0(ms_json_string(outcome), "disabled") == 0)
            return ms_fail(error, MS_ERROR_CHECK, "disabled", "\"%s\" is disabled", selector);
        if (g_strcmp0(ms_json_string(outcome), "clicked") == 0)
            return TRUE;
    }
    return FALSE;
}

gboolean ms_page_type(MsPage *page, const char *text, MsDeadline deadline, GError **error)
{
    g_autoptr(MsJson) editable = ms_page_call(page, deadline, error, "can-type", "[]");
    if (!editable || !ms_page_check(page, error))
        return FALSE;
    if (!ms_json_is_true(editable)) {
        ms_error_set(error, MS_ERROR_CHECK, "not_editable", "no editable field has the focus");
        return ms_hint(error, "Click the field first");
    }
    g_autoptr(MsJson) typed = ms_cdp_call(page->cdp, page->session, deadline, error,
                                          "Input.insertText", "{'text':%s}", text);
    return typed != NULL;
}
