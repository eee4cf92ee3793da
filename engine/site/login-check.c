#include "site/login-check.h"

#include "base/error.h"
#include "page/navigate.h"
#include "page/survey.h"
#include "page/wait.h"
#include "plugin/origin.h"
#include "session/session.h"
#include "site/site.h"
#include "store/profile-option.h"

#define LOAD_SECONDS 10
#define WORK_SECONDS 20

static gboolean look_for_wall(MsSession *session, const MsPlugin *plugin, const char *url,
                              gboolean *walled, GError **error)
{
    MsPage *page = ms_session_page(session);
    MsDeadline deadline = ms_session_deadline(session);
    g_autoptr(MsJson) signs =
        ms_json_build("{'banner':%p,'wall':%p}", plugin->auth.banner, plugin->auth.wall);
    if (!ms_page_navigate(page, url, deadline, error) ||
        !ms_page_wait_loaded(page, ms_deadline_in(LOAD_SECONDS), deadline, error))
        return FALSE;
    g_autoptr(MsJson) survey = ms_page_survey(page, signs, NULL, deadline, error);
    *walled = ms_json_get_boolean(survey, "banner") || ms_json_get_boolean(survey, "wall") ||
              (ms_plugin_is_login_page(plugin, ms_page_url(page)) &&
               !ms_plugin_is_login_page(plugin, url));
    return survey != NULL;
}

gboolean ms_login_check_wall(const MsProfile *profile, const char *domain, const MsHost *host,
                             gboolean *checked, GError **error)
{
    *checked = FALSE;
    g_autoptr(MsSite) site = ms_site_load(domain, NULL);
    const MsPlugin *plugin = site && ms_site_check(site, NULL) ? site->plugin : NULL;
    if (!plugin || !(plugin->auth.banner || plugin->auth.wall || plugin->auth.wall_urls))
        return TRUE;

    /* Given no URL, the session applies no older snapshot, which could pass for this sign-in. */
    MsSessionOptions options = {.profile = profile->name, .timeout = WORK_SECONDS};
    g_autofree char *url = ms_plugin_url(plugin, "/", NULL, error);
    g_autoptr(MsSession) session = url ? ms_session_open(&options, host, error) : NULL;
    if (!session)
        return FALSE;

    /* A page that does not load says nothing about the login. */
    g_autoptr(GError) trouble = NULL;
    gboolean walled = FALSE;
    *checked = look_for_wall(session, plugin, url, &walled, &trouble);
    if (!walled)
        return ms_cancel_check(host->cancel, error);
    g_autofree char *option = ms_profile_option(profile);
    ms_error_set(error, MS_ERROR_LOGIN, "signed_out",
                 "%s still asks for a login, so nothing was saved", domain);
    return ms_hint(error, "Try again with `monosurf login %s %s`", domain, option);
}
