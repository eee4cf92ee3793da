#include "session/jar.h"

#include "base/error.h"
#include "cookie/cookie-json.h"

#define UNDO_SECONDS 10

/* Takes over `params`. */
static MsJson *call(const MsJar *jar, const char *method, MsJson *params, GError **error)
{
    g_autoptr(MsSecretJson) owned = params;
    if (jar->context)
        ms_json_set(owned, "browserContextId", ms_json_new_string(jar->context));
    return ms_cdp_call(jar->cdp, NULL, jar->deadline, error, method, "%p", owned);
}

/* Takes over `answer`, which is NULL if the call failed. */
static GPtrArray *select_from(const MsJar *jar, MsJson *answer, GError **error)
{
    g_autoptr(MsSecretJson) reply = answer;
    GPtrArray *cookies = reply ? ms_cookies_from_json(ms_json_get(reply, "cookies"), error) : NULL;
    if (cookies)
        ms_scope_select(jar->scope, cookies, NULL);
    return cookies;
}

GPtrArray *ms_jar_read(const MsJar *jar, GError **error)
{
    return select_from(jar, call(jar, "Storage.getCookies", ms_json_new_object(), error), error);
}

GPtrArray *ms_jar_read_sent(const MsJar *jar, const char *session, const char *url, GError **error)
{
    return select_from(jar,
                       ms_cdp_call(jar->cdp, session, jar->deadline, error, "Network.getCookies",
                                   "{'urls':[%s]}", url),
                       error);
}

static gboolean set_cookies(const MsJar *jar, const GPtrArray *cookies, GError **error)
{
    if (cookies->len == 0)
        return TRUE;
    MsJson *params = ms_json_new_object();
    ms_json_set(params, "cookies", ms_cookies_to_json(cookies));
    g_autoptr(MsJson) reply = call(jar, "Storage.setCookies", params, error);
    return reply != NULL;
}

/* Borrows the cookies. */
static GHashTable *index_by_identity(const GPtrArray *cookies)
{
    GHashTable *index = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < cookies->len; i++)
        g_hash_table_insert(index, ms_cookie_identity(cookies->pdata[i]), cookies->pdata[i]);
    return index;
}

static const MsCookie *find_twin(GHashTable *index, const MsCookie *cookie)
{
    g_autofree char *identity = ms_cookie_identity(cookie);
    return g_hash_table_lookup(index, identity);
}

/* Deletes those of `present` that are not `spared`, by an expiry in the past, and sets `cookies`.
 * It is one call, so that a kill cannot leave a mix of two logins. */
static gboolean exchange(const MsJar *jar, const GPtrArray *present, const GPtrArray *spared,
                         const GPtrArray *cookies, GError **error)
{
    g_autoptr(GHashTable) index = index_by_identity(spared);
    g_autoptr(GPtrArray) changes = g_ptr_array_new();
    for (guint i = 0; i < present->len; i++) {
        MsCookie *cookie = present->pdata[i];
        if (!find_twin(index, cookie)) {
            cookie->expires = 1;
            g_ptr_array_add(changes, cookie);
        }
    }
    g_ptr_array_extend(changes, (GPtrArray *)cookies, NULL, NULL);
    return set_cookies(jar, changes, error);
}

/* Not the expiry itself, which browsers cap at 400 days. */
static gboolean is_faithful(const MsCookie *copy, const MsCookie *cookie)
{
    return copy && g_str_equal(copy->value, cookie->value) && copy->secure == cookie->secure &&
           copy->http_only == cookie->http_only && copy->same_site == cookie->same_site &&
           (copy->expires > 0) == (cookie->expires > 0);
}

static gboolean read_back(const MsJar *jar, const GPtrArray *cookies, MsJarWrite how,
                          GError **error)
{
    g_autoptr(GPtrArray) present = ms_jar_read(jar, error);
    if (!present)
        return FALSE;
    g_autoptr(GHashTable) index = index_by_identity(present);
    for (guint i = 0; i < cookies->len; i++) {
        const MsCookie *cookie = cookies->pdata[i];
        if (!is_faithful(find_twin(index, cookie), cookie) && !ms_cookie_has_expired(cookie))
            return ms_fail(error, MS_ERROR_FAILED, "cookie_refused",
                           "the browser did not keep the cookie \"%.60s\" of %s%s", cookie->name,
                           cookie->host,
                           cookies->len > MS_COOKIES_PER_SITE
                               ? "; it keeps at most " G_STRINGIFY(MS_COOKIES_PER_SITE) " of a site"
                               : "");
    }
    return how == MS_JAR_ADD || present->len <= cookies->len ||
           ms_fail(error, MS_ERROR_FAILED, "cookie_refused",
                   "cookies of %s came back as they were removed; is a page of it open?",
                   jar->scope->domain);
}

static gboolean put(const MsJar *jar, const GPtrArray *cookies, MsJarWrite how, GError **error)
{
    g_autoptr(GPtrArray) replaced = how == MS_JAR_ADD ? ms_cookies_new() : ms_jar_read(jar, error);
    return replaced && exchange(jar, replaced, cookies, cookies, error) &&
           read_back(jar, cookies, how, error);
}

gboolean ms_jar_write(const MsJar *jar, const GPtrArray *cookies, MsJarWrite how, GError **error)
{
    g_autoptr(GPtrArray) before = ms_jar_read(jar, error);
    if (!before)
        return FALSE;
    if (put(jar, cookies, how, error))
        return TRUE;

    /* Half a login would count as a live one next time, so undo even after Ctrl-C or a time-out. */
    ms_cdp_ignore_cancel(jar->cdp);
    MsJar patient = {jar->cdp, jar->scope, ms_deadline_in(UNDO_SECONDS), jar->context};
    put(&patient, before, MS_JAR_REPLACE, NULL);
    return FALSE;
}

gboolean ms_jar_follow(const MsJar *jar, const GPtrArray *before, const GPtrArray *after,
                       GError **error)
{
    g_autoptr(GHashTable) index = index_by_identity(before);
    g_autoptr(GPtrArray) changed = g_ptr_array_new();
    for (guint i = 0; i < after->len; i++) {
        MsCookie *cookie = after->pdata[i];
        const MsCookie *old = find_twin(index, cookie);
        if (!is_faithful(old, cookie) || cookie->expires > old->expires + 1)
            g_ptr_array_add(changed, cookie);
    }
    return exchange(jar, before, after, changed, error) &&
           read_back(jar, changed, MS_JAR_ADD, error);
}

gboolean ms_jar_clear(const MsJar *jar, GError **error)
{
    g_autoptr(GPtrArray) none = ms_cookies_new();
    return put(jar, none, MS_JAR_REPLACE, error);
}

char *ms_jar_lease_tab(const MsJar *jar, GError **error)
{
    g_autoptr(MsJson) lease =
        ms_cdp_call(jar->cdp, NULL, jar->deadline, error, "Keeper.lease", "{}");
    return g_strdup(ms_json_get_string(lease, "sessionId"));
}

/* Clearing any origin's cookies does it. */
gboolean ms_jar_flush(const MsJar *jar, const char *tab, GError **error)
{
    g_autoptr(MsJson) reply =
        ms_cdp_call(jar->cdp, tab, jar->deadline, error, "Storage.clearDataForOrigin",
                    "{'origin':'https://monosurf.invalid','storageTypes':'cookies'}");
    return reply != NULL;
}

gboolean ms_jar_clear_cache(const MsJar *jar, const char *tab, GError **error)
{
    g_autoptr(MsJson) reply =
        ms_cdp_call(jar->cdp, tab, jar->deadline, error, "Network.clearBrowserCache", "{}");
    return reply != NULL;
}
