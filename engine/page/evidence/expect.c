#include "page/evidence/expect.h"

#include "base/error.h"
#include "base/text.h"
#include "page/content.h"
#include "page/script.h"

gboolean ms_page_expect(MsPage *page, const MsJson *selectors, const MsJson *texts,
                        MsDeadline deadline, GError **error)
{
    if (selectors && !ms_page_check_selectors(page, selectors, deadline, error))
        return FALSE;
    g_autofree char *faults = NULL;
    for (;;) {
        g_autoptr(MsJson) outcome = ms_page_call(page, deadline, error, "expect", "[%p,%p,%i]",
                                                 selectors, texts, faults != NULL);
        if (ms_page_may_retry(error, MS_SCRIPT_READS))
            continue;
        if (!outcome)
            break;
        if (!ms_json_get_string(outcome, "faults"))
            return ms_page_check(page, error);
        ms_text_assign(&faults, ms_json_get_string(outcome, "faults"));
    }
    if (!faults || !ms_error_is(*error, "timeout"))
        return FALSE;
    g_clear_error(error);
    ms_error_set(error, MS_ERROR_CHECK, "expectation_failed", "%s", faults);
    return ms_hint(error, "See the page with --screenshot FILE, or allow more time with --timeout");
}
