#include "site/alias.h"

#include "base/resource.h"
#include "base/url.h"
#include "site/site.h"

char *ms_site_name_parse(const char *text, GError **error)
{
    g_autofree char *domain = ms_domain_parse(text, error);
    g_autoptr(MsJson) aliases =
        ms_json_parse(ms_resource_get("sites/aliases.json"), -1, MS_JSON_STRICT, NULL);
    const char *site = domain ? ms_json_get_string(aliases, domain) : NULL;
    g_auto(GStrv) plugins = site ? ms_site_domains() : NULL;
    return site && !g_strv_contains((const char *const *)plugins, domain)
               ? g_strdup(site)
               : g_steal_pointer(&domain);
}
