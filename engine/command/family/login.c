#include "session/login.h"
#include "base/error.h"
#include "base/url.h"
#include "command/login-call.h"
#include "command/session-params.h"
#include "os/system.h"
#include "site/alias.h"
#include "site/login-check.h"
#include "site/site.h"
#include "store/key.h"
#include "store/snapshot.h"

/* With no plugin, the site is opened as it was typed, since that may name a scheme or a port. */
static char *choose_page(const MsLoginCall *login, GError **error)
{
    const char *url = ms_call_string(login->call, "url");
    url = url ? url : login->rules->login_url;
    return url ? g_strdup(url) : ms_url_from_user(ms_call_string(login->call, "domain"), error);
}

static gboolean sign_in(MsLoginCall *login, GError **error)
{
    g_autofree char *url = choose_page(login, error);
    if (!url || !ms_key_prepare(login->store, error))
        return FALSE;
    const MsHost *host = login->call->host;
    g_autofree char *site = ms_login_call_name_site(login);
    ms_host_note(host,
                 "sign in in the window that opens; then press Enter here, or close the window. "
                 "Commands may then read %s as you, in profile \"%s\"",
                 site, login->profile->name);
    MsManagedOptions options = {.browser = ms_call_string(login->call, "browser"), .url = url};
    return ms_login_show_window(login->profile, &options, host, error);
}

static gboolean check_and_save(MsLoginCall *login, GError **error)
{
    MsCall *call = login->call;
    const MsScope *scope = login->rules->scope;
    /* Saving checks for the login cookies, where the plugin names them. */
    gboolean checked = scope->login_cookies[0] != NULL;
    if ((!checked &&
         !ms_login_check_wall(login->profile, scope->domain, call->host, &checked, error)) ||
        !ms_login_call_attach(login, error) ||
        !ms_call_return(call, ms_login_save(&login->live, scope, MS_IMPORT_LOGIN, error)))
        return FALSE;

    ms_json_set(call->result, "checked", ms_json_build("%i", checked));
    g_autofree char *line = ms_login_describe_import(call->result);
    ms_call_say(call, "%s", line);
    if (!checked)
        ms_host_note(call->host, "MonoSurf cannot tell whether these cookies are a login for %s",
                     scope->domain);
    return TRUE;
}

static gboolean log_in(MsCall *call, GError **error)
{
    g_autofree char *domain = ms_site_name_parse(ms_call_string(call, "domain"), error);
    if (!domain)
        return FALSE;
    if (!ms_system_has_display()) {
        ms_error_set(error, MS_ERROR_BROWSER, "no_display",
                     "there is no display to show a sign-in window on");
        return ms_hint(error,
                       "Export the site's cookies from a browser that is signed in, and run "
                       "`monosurf cookies import %s FILE`",
                       domain);
    }
    g_auto(MsLoginCall) login = {0};
    return ms_login_call_open(&login, call, MS_PROFILE_CHOSEN_OR_MADE, error) &&
           ms_login_call_load_site(&login, domain, error) && sign_in(&login, error) &&
           check_and_save(&login, error);
}

/* A snapshot may have put cookies into the browser for origins that are no longer granted. */
static gboolean widen_to_snapshot(MsLoginCall *login, GError **error)
{
    MsScope *scope = login->rules->scope;
    g_autoptr(MsSnapshot) snapshot = NULL;
    if (!ms_snapshot_find(login->store, login->profile, scope->domain, &snapshot, error))
        return FALSE;
    if (snapshot) {
        g_autoptr(GStrvBuilder) origins = g_strv_builder_new();
        for (char **origin = scope->origins; *origin; origin++)
            g_strv_builder_add(origins, *origin);
        for (char **origin = snapshot->scope->origins; *origin; origin++)
            g_strv_builder_add(origins, *origin);
        g_strfreev(scope->origins);
        scope->origins = g_strv_builder_end(origins);
    }
    return TRUE;
}

static gboolean log_out(MsCall *call, GError **error)
{
    const char *domain = ms_call_string(call, "domain");
    g_auto(MsLoginCall) login = {0};
    /* The records go first, so that nothing can put the cookies back. */
    if (!ms_login_call_open(&login, call, MS_PROFILE_CHOSEN, error) ||
        !ms_login_call_load_accepted_site(&login, domain, error) ||
        !widen_to_snapshot(&login, error) ||
        !ms_logout_records(login.store, login.profile, domain, error))
        return FALSE;

    guint count = 0;
    if (ms_login_call_has_jar(&login) &&
        !(ms_login_call_attach(&login, error) &&
          ms_logout_browser(&login.live, login.rules->scope, &count, error))) {
        g_prefix_error(error, "the saved login and the grants are gone, but the browser's cookies "
                              "are not, so log out again: ");
        return FALSE;
    }
    ms_call_say(call, "Profile \"%s\" now has no cookies, saved login or grants for %s.",
                login.profile->name, domain);
    return ms_call_return(call, ms_json_build("{'profile':%s,'domain':%s,'cookies':%d}",
                                              login.profile->name, domain, (int)count));
}

static const MsParam login_params[] = {
    {"domain", MS_PARAM_TEXT, NULL, "The site", MS_PARAM_POSITIONAL | MS_PARAM_REQUIRED,
     .suggest = ms_site_domains},
    {"url", MS_PARAM_URL, "URL", "Start at this page, instead of the plugin's sign-in page"},
    MS_BROWSER_PARAM,
    {0},
};

static const MsCommand commands[] = {
    {
        .path = "login",
        .summary = "Sign in to a site in a window, and grant it read",
        .details = "Press Enter or close the window when you are done. With no profile yet, this "
                   "makes one.",
        .params = {login_params, ms_profile_params},
        .examples = MS_EXAMPLES("login github.com", "login x.com --profile work"),
        .effect = MS_EFFECT_CHANGES,
        .run = log_in,
    },
    {
        .path = "logout",
        .summary = "Remove a site's cookies, saved login and grants from a profile",
        .params = {ms_domain_argument, ms_profile_params},
        .examples = MS_EXAMPLES("logout github.com"),
        .effect = MS_EFFECT_CHANGES,
        .run = log_out,
    },
    {0},
};

const MsFamily ms_login_family = {"Logins", 30, commands};
