#include "session/hydrate.h"

#include "base/error.h"
#include "base/url.h"
#include "plugin/login-cookies.h"
#include "session/jar.h"
#include "store/audit.h"
#include "store/grant.h"
#include "store/profile-option.h"
#include "store/snapshot.h"

MsLock *ms_hydrate_lock(const MsLiveProfile *live, GError **error)
{
    g_autofree char *path = ms_profile_path(live->profile, "jar.lock");
    return ms_lock_acquire(path, live->host->cancel, live->deadline, error);
}

gboolean ms_hydrate_find_login(const MsLiveProfile *live, const MsScope *scope, gboolean *has_login,
                               GError **error)
{
    MsJar jar = {live->cdp, scope, live->deadline};
    g_autoptr(GPtrArray) sent =
        live->session && live->url ? ms_jar_read_sent(&jar, live->session, live->url, NULL) : NULL;
    g_autoptr(GPtrArray) cookies = sent && ms_scope_finds_login(scope, sent)
                                       ? g_steal_pointer(&sent)
                                       : ms_jar_read(&jar, error);
    *has_login = cookies && ms_scope_finds_login(scope, cookies);
    return cookies != NULL;
}

static gboolean fail_login(const MsLiveProfile *live, const char *domain, const char *reason,
                           const char *what, GError **error)
{
    g_autofree char *option = ms_profile_option(live->profile);
    ms_error_set(error, MS_ERROR_LOGIN, reason, "the login for %s in profile \"%s\" %s", domain,
                 live->profile->name, what);
    return ms_hint(error,
                   "Sign in with `monosurf login %s %s`. To go on without a login, run "
                   "`monosurf cookies forget %s %s`",
                   domain, option, domain, option);
}

static gboolean apply(const MsLiveProfile *live, const MsScope *scope, const MsSnapshot *snapshot,
                      MsJarWrite how, guint *count, GError **error)
{
    g_autoptr(GPtrArray) cookies = ms_snapshot_open(live->store, live->profile, snapshot, error);
    if (!cookies)
        return FALSE;
    MsLeftOut left_out;
    ms_scope_select(scope, cookies, &left_out);
    if (!ms_scope_finds_login(scope, cookies))
        return fail_login(live, scope->domain, "login_expired",
                          left_out.expired ? "has expired" : "lacks the site's login cookies",
                          error);

    MsJar jar = {live->cdp, scope, live->deadline};
    g_autofree char *tab = live->session ? g_strdup(live->session) : ms_jar_lease_tab(&jar, error);
    if (!tab || !ms_jar_clear_cache(&jar, tab, error))
        return FALSE;
    if (!ms_jar_write(&jar, cookies, how, error)) {
        gboolean refused = error && ms_error_is(*error, "cookie_refused");
        g_autofree char *excess = refused ? ms_scope_describe_excess(cookies) : NULL;
        if (excess)
            ms_error_set_hint(error,
                              "The profile's cookies are as they were. %s: import fewer, with the "
                              "login cookies among them, or use `monosurf login %s`",
                              excess, scope->domain);
        else if (refused)
            ms_error_set_hint(error,
                              "The profile's cookies are as they were. Import the others "
                              "without it, or use `monosurf login %s`",
                              scope->domain);
        return FALSE;
    }
    *count = cookies->len;
    return ms_jar_flush(&jar, tab, error) &&
           ms_snapshot_set_state(live->store, snapshot, MS_SNAPSHOT_APPLIED, error) &&
           ms_audit_record(live->store, error, live->profile->name, scope->domain, "restore",
                           "cookies written: %u", *count);
}

/* Looks again under the lock: another command may have hydrated, or logged out, meanwhile. */
static gboolean settle(const MsLiveProfile *live, const MsScope *scope, GError **error)
{
    g_autoptr(MsLock) lock = ms_hydrate_lock(live, error);
    g_autoptr(MsSnapshot) snapshot = NULL;
    gboolean has_login = FALSE;
    if (!lock || !ms_snapshot_find(live->store, live->profile, scope->domain, &snapshot, error) ||
        !ms_hydrate_find_login(live, scope, &has_login, error))
        return FALSE;
    if (!snapshot)
        return TRUE;

    gboolean applied = snapshot->state == MS_SNAPSHOT_APPLIED;
    /* The login outlived the crash, so that crash must not undo a later sign-out. */
    if (has_login)
        return !(applied && snapshot->crashed) ||
               ms_snapshot_set_state(live->store, snapshot, MS_SNAPSHOT_APPLIED, error);

    guint count = 0;
    if (snapshot->state == MS_SNAPSHOT_WAITING || (applied && snapshot->crashed))
        return apply(live, scope, snapshot, MS_JAR_ADD, &count, error);
    if (applied && !ms_snapshot_set_state(live->store, snapshot, MS_SNAPSHOT_SIGNED_OUT, error))
        return FALSE;
    return fail_login(live, scope->domain, "signed_out", "has ended", error);
}

/* The usual case, a live login, takes no lock, writes nothing and needs no key. */
static gboolean hydrate(const MsLiveProfile *live, const MsScope *scope, const MsSnapshot *snapshot,
                        GError **error)
{
    gboolean has_login = FALSE;
    if (snapshot->state != MS_SNAPSHOT_WAITING && !snapshot->crashed &&
        !ms_hydrate_find_login(live, scope, &has_login, error))
        return FALSE;
    return has_login || settle(live, scope, error);
}

/* The site as the person granted it. */
static MsScope *granted_scope(const MsLiveProfile *live, const char *domain, GStrv login_cookies,
                              GError **error)
{
    g_auto(GStrv) origins =
        ms_grant_check(live->store, live->profile, domain, MS_ACCESS_READ, NULL, error);
    if (!origins)
        return NULL;
    return ms_scope_new(domain, (const char *const *)origins, (const char *const *)login_cookies,
                        error);
}

gboolean ms_hydrate_site(const MsLiveProfile *live, const MsPlugin *plugin, GError **error)
{
    g_autoptr(MsSnapshot) snapshot = NULL;
    if (!ms_snapshot_find(live->store, live->profile, plugin->domain, &snapshot, error))
        return FALSE;
    if (!snapshot)
        return TRUE;
    g_auto(GStrv) names = ms_plugin_login_cookies(plugin);
    g_autoptr(MsScope) scope = granted_scope(live, plugin->domain, names, error);
    return scope && hydrate(live, scope, snapshot, error);
}

static gboolean hydrate_if_page_of(const MsLiveProfile *live, const char *domain, const char *host,
                                   GError **error)
{
    g_autoptr(MsSnapshot) snapshot = NULL;
    if (!ms_snapshot_find(live->store, live->profile, domain, &snapshot, error))
        return FALSE;
    if (!snapshot || !ms_scope_has_page(snapshot->scope, host))
        return TRUE;

    g_autoptr(GError) cause = NULL;
    g_autoptr(MsScope) scope = granted_scope(live, domain, snapshot->scope->login_cookies, &cause);
    if (scope && (!ms_scope_has_page(scope, host) || hydrate(live, scope, snapshot, &cause)))
        return TRUE;
    MsErrorCode code = ms_error_get_code(cause);
    if (code != MS_ERROR_LOGIN && code != MS_ERROR_REFUSED) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return FALSE;
    }
    if (code == MS_ERROR_LOGIN || snapshot->state == MS_SNAPSHOT_WAITING)
        ms_host_note(live->host, "the saved login is not used: %s. %s", cause->message,
                     ms_error_get_hint(cause));
    return TRUE;
}

static gboolean may_hold_page(const MsJson *row, const char *host)
{
    ms_json_foreach(origin, ms_json_get(row, "origins"))
        if (ms_host_is_within(host, ms_json_string(origin)))
            return TRUE;
    return ms_host_is_within(host, ms_json_get_string(row, "domain"));
}

gboolean ms_hydrate_url(const MsLiveProfile *live, const char *url, GError **error)
{
    g_autoptr(GUri) parsed = ms_url_parse(url, NULL);
    if (!parsed)
        return TRUE;
    const char *host = g_uri_get_host(parsed);
    g_autoptr(MsJson) rows = ms_snapshot_list(live->store, live->profile, error);
    ms_json_foreach(row, rows)
        if (may_hold_page(row, host) &&
            !hydrate_if_page_of(live, ms_json_get_string(row, "domain"), host, error))
            return FALSE;
    return rows != NULL;
}

gboolean ms_hydrate_restore(const MsLiveProfile *live, const MsScope *scope, gboolean replace,
                            guint *count, GError **error)
{
    *count = 0;
    g_autoptr(MsLock) lock = ms_hydrate_lock(live, error);
    g_autoptr(MsSnapshot) snapshot = NULL;
    gboolean has_login = FALSE;
    if (!lock || !ms_snapshot_find(live->store, live->profile, scope->domain, &snapshot, error) ||
        !ms_hydrate_find_login(live, scope, &has_login, error))
        return FALSE;
    if (!snapshot)
        return ms_snapshot_fail_absent(live->profile, scope->domain, error);
    if (has_login && !replace)
        return TRUE;
    return apply(live, scope, snapshot, replace ? MS_JAR_REPLACE : MS_JAR_ADD, count, error);
}
