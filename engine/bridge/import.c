#include "bridge/import.h"

#include "base/error.h"
#include "store/audit.h"
#include "store/grant.h"
#include "store/profile-option.h"
#include "store/snapshot.h"

/* All that a browser's jar holds. */
#define MAX_COOKIES 3300

static const struct {
    const char *name;
    const char *place;
    MsSnapshotState state;
    const char *grant_occasion;
    const char *retry; /* what to do before `command` */
    const char *command;
} sources[] = {
    [MS_IMPORT_LOGIN] = {"login", "the profile", MS_SNAPSHOT_APPLIED, "at login",
                         "Finish signing in before you close the window. Try again with", "login"},
    [MS_IMPORT_SYNC] = {"sync", "this browser", MS_SNAPSHOT_WAITING, "at Sync",
                        "Sign in at the site, and press Sync again after", "bridge"},
    [MS_IMPORT_SAVE] = {"save", "the profile", MS_SNAPSHOT_APPLIED, NULL, "Sign in with", "login"},
    [MS_IMPORT_FILE] = {"import", "the file", MS_SNAPSHOT_WAITING, NULL,
                        "Export the cookies again while signed in, or use", "login"},
};

static gboolean check_login(const MsProfile *profile, const MsScope *scope,
                            const GPtrArray *cookies, MsImportSource source, MsLeftOut left_out,
                            GError **error)
{
    if (ms_scope_finds_login(scope, cookies))
        return TRUE;
    g_autoptr(GString) cause = g_string_new("it has no cookies of that site");
    if (cookies->len > 0) {
        g_autofree char *names = g_strjoinv(" and ", scope->login_cookies);
        g_string_printf(cause, "a login has the cookie %s", names);
    }
    if (left_out.expired > 0)
        g_string_append_printf(cause, "; %u expired", left_out.expired);
    if (left_out.foreign > 0)
        g_string_append_printf(cause, "; %u of other sites", left_out.foreign);

    g_autofree char *option = ms_profile_option(profile);
    ms_error_set(error, MS_ERROR_LOGIN, "signed_out",
                 "%s holds no login for %s (%s), so nothing was saved", sources[source].place,
                 scope->domain, cause->str);
    return ms_hint(error, "%s `monosurf %s %s %s`", sources[source].retry, sources[source].command,
                   scope->domain, option);
}

static gboolean check_each(const GPtrArray *cookies, GError **error)
{
    if (cookies->len > MAX_COOKIES)
        return ms_fail(error, MS_ERROR_FAILED, "too_many_cookies",
                       "%u cookies of one site are more than the limit of %d", cookies->len,
                       MAX_COOKIES);
    for (guint i = 0; i < cookies->len; i++)
        if (!ms_cookie_check(cookies->pdata[i], error))
            return ms_hint(error, "Nothing was saved. Remove that cookie, and try again");
    return TRUE;
}

/* Cookies that a browser will not keep must not cost a saved login. */
static gboolean check_replaceable(MsStore *store, const MsProfile *profile, const MsScope *scope,
                                  const GPtrArray *cookies, GError **error)
{
    g_autofree char *excess = ms_scope_describe_excess(cookies);
    g_autoptr(MsSnapshot) saved = NULL;
    if (excess && !ms_snapshot_find(store, profile, scope->domain, &saved, error))
        return FALSE;
    if (!saved)
        return TRUE;
    ms_error_set(error, MS_ERROR_FAILED, "too_many_cookies", "%s, so the saved login was kept",
                 excess);
    return ms_hint(error, "Import fewer, with the login cookies among them");
}

MsJson *ms_import(MsStore *store, const MsProfile *profile, const MsScope *scope,
                  GPtrArray *cookies, MsImportSource source, GError **error)
{
    MsLeftOut left_out;
    ms_scope_select(scope, cookies, &left_out);
    const char *name = sources[source].name;
    MsGrant grant = {
        .domain = scope->domain,
        .access = MS_ACCESS_READ,
        .origins = (const char *const *)scope->origins,
        .occasion = sources[source].grant_occasion,
    };
    gboolean stored =
        check_login(profile, scope, cookies, source, left_out, error) &&
        check_each(cookies, error) && check_replaceable(store, profile, scope, cookies, error) &&
        ms_snapshot_save(store, profile, scope, cookies, name, sources[source].state, error) &&
        ms_audit_record(store, error, profile->name, scope->domain, name, "cookies saved: %u",
                        cookies->len) &&
        (!grant.occasion || ms_grant_give(store, profile, &grant, error));
    if (!stored)
        return NULL;
    return ms_json_build(
        "{'profile':%s,'domain':%s,'cookies':%d,'other_sites':%d,'expired':%d,'granted':%s}",
        profile->name, scope->domain, (int)cookies->len, (int)left_out.foreign,
        (int)left_out.expired, grant.occasion ? "read" : NULL);
}

MsJson *ms_import_alone(MsStore *store, const MsProfile *profile, const MsScope *scope,
                        GPtrArray *cookies, MsImportSource source, GError **error)
{
    g_autoptr(MsJson) stored = ms_store_begin(store, error)
                                   ? ms_import(store, profile, scope, cookies, source, error)
                                   : NULL;
    return ms_store_end(store, stored != NULL, error) ? g_steal_pointer(&stored) : NULL;
}
