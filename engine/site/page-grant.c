#include "site/page-grant.h"

#include "base/error.h"
#include "base/url.h"
#include "site/login-rules.h"
#include "store/audit.h"
#include "store/profile-option.h"

gboolean ms_page_grant_check(MsStore *store, const MsProfile *profile, const char *host,
                             MsAccess access, GError **error)
{
    g_autoptr(MsLoginRules) rules = ms_login_rules_for_page(host, error);
    if (!rules)
        return FALSE;
    const char *domain = rules->scope->domain;
    g_auto(GStrv) origins = ms_grant_check(store, profile, domain, access, rules->checksum, error);
    if (!origins)
        return FALSE;

    gboolean covered = ms_host_is_within(host, domain);
    for (char **origin = origins; *origin; origin++)
        covered |= ms_host_is_within(host, *origin);
    if (covered)
        return access == MS_ACCESS_READ ||
               ms_audit_record(store, error, profile->name, domain, "write",
                               "an agent's step or script on %s", host);
    g_autofree char *option = ms_profile_option(profile);
    ms_error_set(error, MS_ERROR_REFUSED, "origin_not_granted",
                 "the grant for %s was given before its plugin listed %s", domain, host);
    return ms_hint(error, "To allow it, run `monosurf grant %s %s`", domain, option);
}
