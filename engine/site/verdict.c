#include "site/verdict.h"

#include "base/error.h"
#include "base/url.h"
#include "page/survey.h"

static char *place_of(const MsVisit *visit)
{
    return ms_url_for_display(visit->fetched ? ms_json_get_string(visit->survey, "url")
                                             : ms_page_url(visit->page));
}

gboolean ms_verdict_login(const MsVisit *visit, GError **error)
{
    ms_error_set(error, MS_ERROR_LOGIN, "login_needed", "%s asks for a login",
                 visit->plugin->domain);
    return ms_hint(error, "Sign in with `%s`", visit->login);
}

gboolean ms_verdict_changed_layout(const MsVisit *visit, const char *reason, const char *detail,
                                   GError **error)
{
    g_autofree char *place = place_of(visit);
    ms_error_set(error, MS_ERROR_CHECK, reason, "the page's layout has changed at %s: %s", place,
                 detail);
    if (ms_visit_shows(visit, "banner"))
        return ms_hint(error,
                       "You are signed out, and the site may show this page only after `%s`. If "
                       "not, the plugin needs mending (`monosurf sites help`)",
                       visit->login);
    return ms_hint(error,
                   "See the page with `monosurf browse %s`; the plugin may need mending "
                   "(`monosurf sites help`)",
                   place);
}

gboolean ms_verdict_not_found(const MsVisit *visit, GError **error)
{
    g_autofree char *place = place_of(visit);
    ms_error_set(error, MS_ERROR_NAVIGATION, "not_found", "%s says that there is no such page",
                 place);
    return ms_hint(error, "Check the arguments; the page may also be private, or deleted");
}

static gboolean lacks_login(const MsVisit *visit)
{
    return visit->command->needs_login && !visit->saved_page &&
           (ms_visit_shows(visit, "banner") ||
            !ms_page_has_cookies(visit->page, visit->plugin->auth.cookies, visit->deadline));
}

gboolean ms_verdict_check_obstacles(const MsVisit *visit, GError **error)
{
    if (ms_visit_shows(visit, "challenge")) {
        ms_error_set(error, MS_ERROR_NAVIGATION, "challenge",
                     "%s blocked the visit with a challenge page", visit->plugin->domain);
        return ms_hint(error, "Try --headed, or pass it yourself with `%s`", visit->login);
    }
    if (!ms_traffic_check(visit->traffic, error))
        return FALSE;
    gboolean walled = ms_visit_shows(visit, "wall") || lacks_login(visit);
    return !walled || ms_verdict_login(visit, error);
}
