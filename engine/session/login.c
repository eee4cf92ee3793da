#include "session/login.h"

#include "base/error.h"
#include "bridge/arming.h"
#include "keeper/control.h"
#include "session/jar.h"
#include "store/audit.h"
#include "store/grant.h"
#include "store/snapshot.h"

/* All that a site could rebuild its cookies from. Not "cookies", which takes its siblings' too. */
#define STORED_DATA "local_storage,indexeddb,cache_storage,service_workers,file_systems"

static gboolean await_person(MsManaged *browser, const MsHost *host, GError **error)
{
    MsProcess *process = ms_managed_process(browser);
    MsCancel *done = host->await_done ? host->await_done(host) : NULL;
    GPollFD sources[2] = {ms_process_source(process)};
    if (done)
        sources[1] = ms_cancel_source(done);
    if (!ms_wait(sources, done ? 2 : 1, host->cancel, MS_NO_DEADLINE, error))
        return FALSE;
    if (!ms_process_wait(process, 0) || ms_process_status(process) == 0)
        return TRUE;
    ms_error_set(error, MS_ERROR_BROWSER, "browser_gone", "the browser ended");
    ms_managed_explain_failure(browser, error);
    return FALSE;
}

gboolean ms_login_show_window(MsProfile *profile, const MsManagedOptions *options,
                              const MsHost *host, GError **error)
{
    g_autoptr(MsLock) signing_in = ms_keeper_hold_for_sign_in(profile, error);
    g_autoptr(MsLock) stopped =
        signing_in ? ms_keeper_stop(profile, host->cancel, NULL, error) : NULL;
    MsManaged *browser = stopped ? ms_managed_start(profile, options, host, NULL, error) : NULL;
    if (!browser)
        return FALSE;
    gboolean done = ms_managed_confirm(browser, 0, error) && await_person(browser, host, error);
    if (ms_managed_end(browser, MS_END_INTERRUPT) || !done)
        return done;
    /* Its cookies may be those of an earlier login, which must not pass for this one. */
    ms_error_set(error, MS_ERROR_BROWSER, "browser_gone",
                 "the browser ended before it had saved the login");
    return ms_hint(error, "Sign in again");
}

MsJson *ms_login_save(const MsLiveProfile *live, const MsScope *scope, MsImportSource source,
                      GError **error)
{
    g_autoptr(MsLock) lock = ms_hydrate_lock(live, error);
    MsJar jar = {live->cdp, scope, live->deadline};
    g_autofree char *tab = lock ? ms_jar_lease_tab(&jar, error) : NULL;
    g_autoptr(GPtrArray) cookies =
        tab && ms_jar_clear_cache(&jar, tab, error) ? ms_jar_read(&jar, error) : NULL;
    return cookies ? ms_import_alone(live->store, live->profile, scope, cookies, source, error)
                   : NULL;
}

gboolean ms_logout_records(MsStore *store, const MsProfile *profile, const char *domain,
                           GError **error)
{
    gboolean done = ms_store_begin(store, error) &&
                    ms_snapshot_delete(store, profile, domain, NULL, error) &&
                    ms_grant_revoke(store, profile, domain, MS_ACCESS_READ, NULL, error) &&
                    ms_bridge_disarm(store, profile, domain, error);
    done = ms_store_end(store, done, error);
    ms_bridge_wake_all();
    return done;
}

static void add_origins(GHashTable *origins, const char *prefix, const char *host)
{
    g_hash_table_add(origins, g_strconcat("https://", prefix, host, NULL));
    g_hash_table_add(origins, g_strconcat("http://", prefix, host, NULL));
}

/* Nothing lists the origins that have stored data, so this takes those that are known. */
static GHashTable *known_origins(const MsScope *scope, const GPtrArray *cookies)
{
    GHashTable *origins = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    add_origins(origins, "", scope->domain);
    add_origins(origins, "www.", scope->domain);
    for (char **origin = scope->origins; *origin; origin++) {
        add_origins(origins, "", *origin);
        add_origins(origins, "www.", *origin);
    }
    for (guint i = 0; i < cookies->len; i++) {
        const MsCookie *cookie = cookies->pdata[i];
        if (ms_scope_has_page(scope, cookie->host))
            add_origins(origins, "", cookie->host);
    }
    return origins;
}

static gboolean clear_stored_data(const MsLiveProfile *live, const char *tab, const MsScope *scope,
                                  const GPtrArray *cookies, GError **error)
{
    g_autoptr(GHashTable) origins = known_origins(scope, cookies);
    g_autofree const char **list = (const char **)g_hash_table_get_keys_as_array(origins, NULL);
    for (const char **origin = list; *origin; origin++) {
        g_autoptr(MsJson) reply =
            ms_cdp_call(live->cdp, tab, live->deadline, error, "Storage.clearDataForOrigin",
                        "{'origin':%s,'storageTypes':%s}", *origin, STORED_DATA);
        if (!reply)
            return FALSE;
    }
    return TRUE;
}

gboolean ms_logout_browser(const MsLiveProfile *live, const MsScope *scope, guint *count,
                           GError **error)
{
    MsJar jar = {live->cdp, scope, live->deadline};
    g_autoptr(MsLock) lock = ms_hydrate_lock(live, error);
    g_autoptr(GPtrArray) cookies = lock ? ms_jar_read(&jar, error) : NULL;
    g_autofree char *tab = cookies ? ms_jar_lease_tab(&jar, error) : NULL;
    if (!tab)
        return FALSE;
    *count = cookies->len;
    return ms_jar_clear(&jar, error) && ms_jar_flush(&jar, tab, error) &&
           ms_jar_clear_cache(&jar, tab, error) &&
           clear_stored_data(live, tab, scope, cookies, error) &&
           ms_audit_record(live->store, error, live->profile->name, scope->domain, "logout",
                           "cookies removed: %u", *count);
}
