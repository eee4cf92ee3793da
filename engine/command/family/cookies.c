#include "base/error.h"
#include "base/secret.h"
#include "command/login-call.h"
#include "command/render.h"
#include "command/session-params.h"
#include "cookie/cookie-file.h"
#include "session/login.h"
#include "store/grant.h"
#include "store/snapshot.h"

static gboolean list(MsCall *call, GError **error)
{
    g_auto(MsLoginCall) login = {0};
    if (!ms_login_call_open(&login, call, MS_PROFILE_IF_NAMED, error) ||
        !ms_call_return(call, ms_snapshot_list(login.store, login.profile, error)))
        return FALSE;
    ms_render_table(ms_call_text(call), call->result,
                    (const char *[]){"profile", "domain", "cookies", "state", "source", "saved",
                                     "expires", NULL});
    if (!ms_json_first(call->result))
        ms_call_say(call, "No saved logins. Make one with `monosurf login DOMAIN`.");
    return TRUE;
}

static void report_saved(const MsLoginCall *login)
{
    const char *domain = login->rules->scope->domain;
    g_autofree char *line = ms_login_describe_import(login->call->result);
    ms_call_say(login->call, "%s", line);
    g_auto(GStrv) granted =
        ms_grant_check(login->store, login->profile, domain, MS_ACCESS_READ, NULL, NULL);
    if (!granted)
        ms_call_say(login->call, "To let commands use them, run `monosurf grant %s %s`.", domain,
                    login->option);
}

static gboolean open_site(MsLoginCall *login, MsCall *call, GError **error)
{
    return ms_login_call_open(login, call, MS_PROFILE_CHOSEN, error) &&
           ms_login_call_load_accepted_site(login, ms_call_string(call, "domain"), error);
}

static gboolean save(MsCall *call, GError **error)
{
    g_auto(MsLoginCall) login = {0};
    if (!open_site(&login, call, error) || !ms_login_call_attach(&login, error) ||
        !ms_call_return(call,
                        ms_login_save(&login.live, login.rules->scope, MS_IMPORT_SAVE, error)))
        return FALSE;
    report_saved(&login);
    return TRUE;
}

static gboolean check_saved(const MsLoginCall *login, GError **error)
{
    const char *domain = login->rules->scope->domain;
    g_autoptr(MsSnapshot) snapshot = NULL;
    return ms_snapshot_find(login->store, login->profile, domain, &snapshot, error) &&
           (snapshot || ms_snapshot_fail_absent(login->profile, domain, error));
}

static gboolean restore(MsCall *call, GError **error)
{
    const char *domain = ms_call_string(call, "domain");
    g_auto(MsLoginCall) login = {0};
    guint count = 0;
    if (!open_site(&login, call, error) || !check_saved(&login, error) ||
        !ms_login_call_attach(&login, error) ||
        !ms_hydrate_restore(&login.live, login.rules->scope, ms_call_flag(call, "replace"), &count,
                            error))
        return FALSE;
    if (count > 0)
        ms_call_say(call, "Restored %u cookie%s of %s in profile \"%s\".", count,
                    count == 1 ? "" : "s", domain, login.profile->name);
    else
        ms_call_say(call,
                    "Restored nothing: the profile has a live login for %s. To replace it, run "
                    "`monosurf cookies restore %s --replace %s`.",
                    domain, domain, login.option);
    return ms_call_return(call,
                          ms_json_build("{'profile':%s,'domain':%s,'restored':%i,'cookies':%d}",
                                        login.profile->name, domain, count > 0, (int)count));
}

static MsSecretBuffer *read_input(const MsHost *host, GError **error)
{
    if (!host->read_input) {
        ms_error_set(error, MS_ERROR_USAGE, "usage", "there is no input to read; name a file");
        return NULL;
    }
    g_autoptr(MsSecret) text = host->read_input(host, error);
    if (text && strlen(text) <= MS_COOKIE_FILE_LIMIT)
        return g_string_new(text);
    if (text)
        ms_error_set(error, MS_ERROR_FAILED, "too_large",
                     "the input is larger than the limit of %u MiB",
                     (guint)(MS_COOKIE_FILE_LIMIT / MS_MIB));
    return NULL;
}

static GPtrArray *read_cookies(const MsCall *call, GError **error)
{
    const char *path = ms_call_string(call, "file");
    gboolean piped = g_str_equal(path, "-");
    g_autoptr(MsSecretBuffer) text =
        piped ? read_input(call->host, error) : ms_file_read(path, MS_COOKIE_FILE_LIMIT, error);
    GPtrArray *cookies = text ? ms_cookie_file_parse(text->str, text->len, error) : NULL;
    if (text && !cookies) {
        g_prefix_error(error, "%s: ", piped ? "the input" : path);
        ms_error_set_hint(error,
                          "Export it again as cookies.txt or JSON; see `monosurf docs login`");
    }
    return cookies;
}

static gboolean import(MsCall *call, GError **error)
{
    g_autoptr(GPtrArray) cookies = read_cookies(call, error);
    g_auto(MsLoginCall) login = {0};
    const char *domain = ms_call_string(call, "domain");
    if (!cookies ||
        !ms_call_return(call, ms_login_call_import(&login, call, domain, cookies, error)))
        return FALSE;
    report_saved(&login);
    g_autofree char *excess = ms_scope_describe_excess(cookies);
    if (excess)
        ms_host_note(call->host,
                     "%s, so commands will fail to restore this login. Import fewer, with the "
                     "login cookies among them",
                     excess);
    ms_login_call_warn_of_live_login(&login, call->result);
    return TRUE;
}

static gboolean forget(MsCall *call, GError **error)
{
    const char *domain = ms_call_string(call, "domain");
    g_auto(MsLoginCall) login = {0};
    if (!ms_login_call_open(&login, call, MS_PROFILE_CHOSEN, error))
        return FALSE;
    gboolean existed = FALSE;
    gboolean done = ms_store_begin(login.store, error) &&
                    ms_snapshot_delete(login.store, login.profile, domain, &existed, error);
    if (!ms_store_end(login.store, done, error))
        return FALSE;
    ms_call_say(call, "Profile \"%s\" %s saved login for %s.", login.profile->name,
                existed ? "no longer has a" : "had no", domain);
    return ms_call_return(call, ms_json_build("{'profile':%s,'domain':%s,'forgotten':%i}",
                                              login.profile->name, domain, existed));
}

static const MsParam file_argument[] = {
    {"file", MS_PARAM_FILE, NULL, "The file, or - for stdin",
     MS_PARAM_POSITIONAL | MS_PARAM_REQUIRED},
    {0},
};

static const MsParam restore_params[] = {
    {"replace", MS_PARAM_FLAG, NULL, "Remove the site's cookies from the browser first"},
    {0},
};

static const MsCommand commands[] = {
    {
        .path = "cookies list",
        .summary = "List the saved logins; never a cookie's value",
        .params = {ms_profile_params},
        .examples = MS_EXAMPLES("cookies list"),
        .run = list,
    },
    {
        .path = "cookies import",
        .summary = "Save a site's login from a cookie file",
        .details = "Reads cookies.txt, the JSON of cookie extensions, and Playwright's storage "
                   "state, and takes only that site's cookies. It grants nothing.",
        .params = {ms_domain_argument, file_argument, ms_profile_params},
        .examples = MS_EXAMPLES("cookies import reddit.com cookies.txt"),
        .effect = MS_EFFECT_CHANGES,
        .run = import,
    },
    {
        .path = "cookies save",
        .summary = "Save the login that the profile's browser has now",
        .params = {ms_domain_argument, ms_profile_params},
        .examples = MS_EXAMPLES("cookies save github.com"),
        .effect = MS_EFFECT_CHANGES,
        .run = save,
    },
    {
        .path = "cookies restore",
        .summary = "Put a saved login into the profile's browser",
        .details = "A login that the browser already has stays, unless you add --replace.",
        .params = {ms_domain_argument, restore_params, ms_profile_params},
        .examples = MS_EXAMPLES("cookies restore github.com --replace"),
        .effect = MS_EFFECT_CHANGES,
        .run = restore,
    },
    {
        .path = "cookies forget",
        .summary = "Delete a saved login, and leave the browser's cookies",
        .params = {ms_domain_argument, ms_profile_params},
        .examples = MS_EXAMPLES("cookies forget github.com"),
        .effect = MS_EFFECT_CHANGES,
        .run = forget,
    },
    {0},
};

const MsFamily ms_cookies_family = {"Logins", 32, commands};
