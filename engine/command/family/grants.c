#include "command/login-call.h"
#include "command/render.h"
#include "command/session-params.h"
#include "site/login-rules.h"
#include "store/audit.h"
#include "store/grant.h"

static MsAccess access_of(const MsCall *call)
{
    return ms_call_flag(call, "write") ? MS_ACCESS_WRITE : MS_ACCESS_READ;
}

/* The store cannot know that a plugin has changed. As in an agent's check, one that is not trusted
 * counts as none. */
static void mark_if_lapsed(MsJson *row)
{
    g_autoptr(MsJson) granted = ms_json_take(row, "plugin_checksum");
    if (g_strcmp0(ms_json_get_string(row, "access"), "write") != 0 ||
        g_strcmp0(ms_json_get_string(row, "state"), "active") != 0)
        return;
    g_autoptr(MsLoginRules) rules = ms_login_rules_load(ms_json_get_string(row, "domain"), NULL);
    if (g_strcmp0(rules ? rules->checksum : NULL, ms_json_string(granted)) != 0)
        ms_json_set(row, "state", ms_json_new_string("lapsed"));
}

static gboolean show_grants(const MsLoginCall *login, const char *domain, GError **error)
{
    MsCall *call = login->call;
    if (!ms_call_return(call, ms_grant_list(login->store, login->profile, domain, error)))
        return FALSE;
    ms_json_foreach(row, call->result)
        mark_if_lapsed(row);
    ms_render_table(
        ms_call_text(call), call->result,
        (const char *[]){"profile", "domain", "access", "state", "expires", "origins", NULL});
    return TRUE;
}

static gboolean give(MsCall *call, GError **error)
{
    const char *domain = ms_call_string(call, "domain");
    g_auto(MsLoginCall) login = {0};
    if (!ms_login_call_open(&login, call, MS_PROFILE_CHOSEN, error) ||
        !ms_login_call_load_site(&login, domain, error))
        return FALSE;
    MsGrant request = {
        .domain = domain,
        .access = access_of(call),
        .origins = (const char *const *)login.rules->scope->origins,
        .plugin_checksum = login.rules->checksum,
        .seconds = ms_call_number(call, "for"),
        .occasion = "by name",
    };
    gboolean given = ms_store_begin(login.store, error) &&
                     ms_grant_give(login.store, login.profile, &request, error);
    if (!ms_store_end(login.store, given, error))
        return FALSE;
    g_autofree char *site = ms_login_call_name_site(&login);
    ms_call_say(call, "Commands may now %s %s as profile \"%s\".\n",
                request.access == MS_ACCESS_WRITE ? "read and write to" : "read", site,
                login.profile->name);
    return show_grants(&login, domain, error);
}

static gboolean take_back(MsCall *call, GError **error)
{
    const char *domain = ms_call_string(call, "domain");
    g_auto(MsLoginCall) login = {0};
    if (!ms_login_call_open(&login, call, MS_PROFILE_CHOSEN, error))
        return FALSE;
    guint count = 0;
    gboolean done =
        ms_store_begin(login.store, error) &&
        ms_grant_revoke(login.store, login.profile, domain, access_of(call), &count, error);
    if (!ms_store_end(login.store, done, error))
        return FALSE;
    ms_call_say(call, "Profile \"%s\" %s %sgrant for %s.", login.profile->name,
                count > 0 ? "no longer has a" : "had no",
                access_of(call) == MS_ACCESS_WRITE ? "write " : "", domain);
    return ms_call_return(call, ms_json_build("{'profile':%s,'domain':%s,'revoked':%d}",
                                              login.profile->name, domain, (int)count));
}

static gboolean list(MsCall *call, GError **error)
{
    g_auto(MsLoginCall) login = {0};
    if (!ms_login_call_open(&login, call, MS_PROFILE_IF_NAMED, error) ||
        !show_grants(&login, NULL, error))
        return FALSE;
    if (!ms_json_first(call->result))
        ms_call_say(call, "No grants. Give one with `monosurf grant DOMAIN`.");
    return TRUE;
}

/* The profile is only a name here, since the log outlives it. */
static gboolean audit(MsCall *call, GError **error)
{
    g_autoptr(MsStore) store = ms_store_open(error);
    if (!store || !ms_call_return(call, ms_audit_list(store, ms_call_string(call, "profile"),
                                                      ms_call_string(call, "domain"),
                                                      (int)ms_call_number(call, "limit"), error)))
        return FALSE;
    if (!ms_json_first(call->result))
        ms_call_say(call, "The audit log has no such entries.");
    return TRUE;
}

static const MsParam grant_params[] = {
    {"write", MS_PARAM_FLAG, NULL, "Allow commands that post, change or delete, too"},
    {"for", MS_PARAM_DURATION, "TIME", "Let it expire after this long, such as 30m, 2h or 7d"},
    {0},
};

static const MsParam revoke_params[] = {
    {"write", MS_PARAM_FLAG, NULL, "Revoke only the write grant"},
    {0},
};

static const MsParam audit_params[] = {
    {"domain", MS_PARAM_DOMAIN, NULL, "Only this site", MS_PARAM_POSITIONAL},
    {"profile", MS_PARAM_TEXT, "NAME", "Only this profile", .suggest = ms_profile_names},
    {"limit", MS_PARAM_COUNT, "N", "Show the newest N entries", .fallback = "100"},
    {0},
};

static const MsCommand commands[] = {
    {
        .path = "grant",
        .summary = "Let commands use a site in a profile",
        .details = "A write grant includes read, and lapses when the site's plugin changes.",
        .params = {ms_domain_argument, grant_params, ms_profile_params},
        .examples = MS_EXAMPLES("grant github.com", "grant x.com --write --for 2h"),
        .effect = MS_EFFECT_CHANGES,
        .run = give,
    },
    {
        .path = "revoke",
        .summary = "Take a site's grants back, and keep its login",
        .params = {ms_domain_argument, revoke_params, ms_profile_params},
        .examples = MS_EXAMPLES("revoke x.com"),
        .effect = MS_EFFECT_CHANGES,
        .run = take_back,
    },
    {
        .path = "grants",
        .summary = "List the grants",
        .params = {ms_profile_params},
        .examples = MS_EXAMPLES("grants"),
        .run = list,
    },
    {
        .path = "audit",
        .summary = "Show grant changes, logins and writes, newest first",
        .params = {audit_params},
        .examples = MS_EXAMPLES("audit", "audit x.com --limit 10"),
        .run = audit,
    },
    {0},
};

const MsFamily ms_grants_family = {"Logins", 33, commands};
