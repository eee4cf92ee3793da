#include "session/permit.h"

#include "base/error.h"
#include "base/url.h"
#include "store/profile-option.h"

struct MsPermit {
    char *domain;
    GStrv origins;
    char *profile_option;
};

static gboolean person_agrees(const MsProfile *profile, const MsPlugin *plugin, const MsHost *host)
{
    g_autofree char *origins = g_strjoinv(", ", plugin->origins);
    return ms_host_confirm(host, "Let commands read %s%s%s as profile \"%s\", from now on?",
                           plugin->domain, *origins ? " and " : "", origins, profile->name);
}

static GStrv grant_read(MsStore *store, const MsProfile *profile, const MsPlugin *plugin,
                        GError **error)
{
    MsGrant grant = {
        .domain = plugin->domain,
        .access = MS_ACCESS_READ,
        .origins = (const char *const *)plugin->origins,
        .occasion = "at a prompt",
    };
    gboolean given = ms_store_begin(store, error) && ms_grant_give(store, profile, &grant, error);
    return ms_store_end(store, given, error) ? g_strdupv(plugin->origins) : NULL;
}

MsPermit *ms_permit_obtain(MsStore *store, const MsProfile *profile, const MsPlugin *plugin,
                           const char *checksum, MsAccess access, const MsHost *host,
                           GError **error)
{
    g_autoptr(GError) refusal = NULL;
    GStrv origins = ms_grant_check(store, profile, plugin->domain, access, checksum, &refusal);
    if (!origins) {
        if (access == MS_ACCESS_READ && ms_error_get_code(refusal) == MS_ERROR_REFUSED &&
            person_agrees(profile, plugin, host))
            origins = grant_read(store, profile, plugin, error);
        else
            g_propagate_error(error, g_steal_pointer(&refusal));
    }
    if (!origins)
        return NULL;
    MsPermit permit = {g_strdup(plugin->domain), origins, ms_profile_option(profile)};
    return g_memdup2(&permit, sizeof permit);
}

void ms_permit_free(MsPermit *permit)
{
    g_free(permit->domain);
    g_strfreev(permit->origins);
    g_free(permit->profile_option);
    g_free(permit);
}

gboolean ms_permit_check_url(const MsPermit *permit, const char *url, GError **error)
{
    g_autoptr(GUri) parsed = ms_url_parse(url, error);
    if (!parsed)
        return FALSE;
    const char *domain = ms_host_to_domain(g_uri_get_host(parsed));
    if (g_str_equal(domain, permit->domain) ||
        g_strv_contains((const char *const *)permit->origins, domain))
        return TRUE;
    ms_error_set(error, MS_ERROR_REFUSED, "origin_not_granted",
                 "the grant for %s was given before its plugin listed %s", permit->domain, domain);
    return ms_hint(error, "To allow it, run `monosurf grant %s %s`", permit->domain,
                   permit->profile_option);
}
