#include "site/login-rules.h"

#include "base/error.h"
#include "base/url.h"
#include "plugin/login-cookies.h"
#include "plugin/origin.h"
#include "site/site.h"

void ms_login_rules_free(MsLoginRules *rules)
{
    g_clear_pointer(&rules->scope, ms_scope_free);
    g_free(rules->login_url);
    g_free(rules->checksum);
    g_free(rules);
}

/* `site` may be NULL. */
static MsLoginRules *rules_of(const char *domain, const MsSite *site, GError **error)
{
    g_autoptr(MsLoginRules) rules = g_new0(MsLoginRules, 1);
    const MsPlugin *trusted = site && ms_site_check(site, NULL) ? site->plugin : NULL;
    if (trusted) {
        const char *page = trusted->auth.login_url;
        rules->login_url = ms_plugin_url(trusted, page ? page : "/", NULL, error);
        rules->checksum = g_strdup(site->checksum);
        if (!rules->login_url)
            return NULL;
    } else if (site) {
        rules->distrust = ms_site_state_name(site);
    }
    /* Login cookies only make the rules stricter, so they need no trust. */
    g_auto(GStrv) names = site && site->plugin ? ms_plugin_login_cookies(site->plugin) : NULL;
    rules->scope = ms_scope_new(domain, trusted ? (const char *const *)trusted->origins : NULL,
                                (const char *const *)names, error);
    return rules->scope ? g_steal_pointer(&rules) : NULL;
}

MsLoginRules *ms_login_rules_load(const char *domain, GError **error)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(MsSite) site = ms_site_load(domain, &cause);
    if (site || ms_error_is(cause, "no_plugin"))
        return rules_of(domain, site, error);
    g_propagate_error(error, g_steal_pointer(&cause));
    return NULL;
}

static MsLoginRules *if_page_of(MsLoginRules *rules, const char *host)
{
    g_autoptr(MsLoginRules) owned = rules;
    return owned && ms_scope_has_page(owned->scope, host) ? g_steal_pointer(&owned) : NULL;
}

MsLoginRules *ms_login_rules_for_page(const char *host, GError **error)
{
    g_auto(GStrv) domains = ms_site_domains();
    MsLoginRules *rules = NULL;
    for (const char *tail = host; !rules && tail; tail = strchr(tail, '.')) {
        tail += *tail == '.';
        if (g_strv_contains((const char *const *)domains, tail))
            rules = if_page_of(ms_login_rules_load(tail, NULL), host);
    }
    /* This reads every plugin, so it comes last. */
    for (char **domain = domains; !rules && *domain; domain++)
        rules = if_page_of(ms_login_rules_load(*domain, NULL), host);
    return rules ? rules : ms_login_rules_load(ms_host_to_domain(host), error);
}
