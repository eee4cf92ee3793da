#include "page/fetch.h"

#include "base/error.h"
#include "base/url.h"
#include "page/page-private.h"
#include "page/park.h"
#include "page/script.h"

MsJson *ms_page_fetch(MsPage *page, const char *url, const MsJson *signs, MsDeadline deadline,
                      GError **error)
{
    if (!ms_page_park(page, url, deadline, error))
        return NULL;
    /* In the page's own world, since that is where a plugin's script will read the document. */
    g_autoptr(MsJson) arguments = ms_json_build("[%s,%p]", url, signs);
    g_autoptr(GError) cause = NULL;
    g_autoptr(MsJson) answer = ms_page_call_unisolated(page, "fetch", arguments, deadline, &cause);
    /* The requests of the scripts that follow are watched. Watching this one would only slow it. */
    ms_page_begin_setup(page);
    if (ms_json_type(answer) == MS_JSON_OBJECT)
        return g_steal_pointer(&answer);

    g_autofree char *place = ms_url_for_display(url);
    if (answer) {
        ms_error_set(error, MS_ERROR_NAVIGATION, "not_fetched", "cannot fetch %s", place);
    } else if (ms_error_is(cause, "timeout")) {
        ms_error_set(error, MS_ERROR_TIMEOUT, "timeout", "timed out waiting for %s to answer",
                     place);
        ms_error_set_hint(error, "Allow more time with --timeout");
    } else {
        g_propagate_error(error, g_steal_pointer(&cause));
    }
    return NULL;
}
