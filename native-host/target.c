#include "target.h"

#include "base/error.h"
#include "bridge/arming.h"
#include "site/login-rules.h"
#include "store/columns.h"

void ms_target_free(MsTarget *target)
{
    g_clear_pointer(&target->store, ms_store_close);
    g_clear_pointer(&target->scope, ms_scope_free);
    ms_json_free(target->description);
    g_free(target);
}

static void aim(MsTarget *target, const MsJson *bridge, MsLoginRules *rules)
{
    target->bridge = (gint64)ms_json_get_number(bridge, "id", 0);
    target->scope = g_steal_pointer(&rules->scope);
    g_autoptr(MsJson) origins = ms_list_to_json((const char *const *)target->scope->origins);
    g_autoptr(MsJson) hosts = ms_scope_describe(target->scope);
    target->description = ms_json_build(
        "{'bridge':%p,'profile':%p,'site':%s,'origins':%p,'scope':%p,'seconds_left':%p}",
        ms_json_get(bridge, "id"), ms_json_get(bridge, "profile"), target->scope->domain, origins,
        hosts, ms_json_get(bridge, "seconds_left"));
}

static gboolean fail_unarmed(const MsJson *bridges, const char *site, GError **error)
{
    const char *other = ms_json_get_string(ms_json_first(bridges), "domain");
    if (other)
        ms_error_set(error, MS_ERROR_REFUSED, "wrong_site",
                     "the bridge is armed for %s, not for %s", other, site);
    else
        ms_error_set(error, MS_ERROR_REFUSED, "not_armed",
                     "no bridge is armed, so a Sync would store nothing");
    return ms_hint(error, "Arm one for this site with `monosurf bridge %s`", site);
}

static gboolean choose(MsTarget *target, const MsJson *bridges, const char *host, GError **error)
{
    const MsJson *for_any_site = NULL;
    ms_json_foreach(bridge, bridges) {
        const char *domain = ms_json_get_string(bridge, "domain");
        if (!domain) {
            for_any_site = for_any_site ? for_any_site : bridge;
            continue;
        }
        g_autoptr(MsLoginRules) rules = ms_login_rules_load(domain, error);
        if (!rules)
            return FALSE;
        if (ms_scope_has_page(rules->scope, host)) {
            aim(target, bridge, rules);
            return TRUE;
        }
    }

    g_autoptr(MsLoginRules) rules = ms_login_rules_for_page(host, error);
    if (!rules)
        return FALSE;
    if (!for_any_site)
        return fail_unarmed(bridges, rules->scope->domain, error);
    aim(target, for_any_site, rules);
    return TRUE;
}

MsTarget *ms_target_find(const char *host, GError **error)
{
    g_autoptr(MsTarget) target = g_new0(MsTarget, 1);
    target->store = ms_store_open(error);
    g_autoptr(MsJson) bridges = target->store ? ms_bridge_list(target->store, error) : NULL;
    return bridges && choose(target, bridges, host, error) ? g_steal_pointer(&target) : NULL;
}
