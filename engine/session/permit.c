#include "session/permit.h"

#include "base/error.h"
#include "base/url.h"
#include "session/tray-link.h"
#include "store/profile-option.h"

struct MsPermit {
    char *domain;
    GStrv ungranted; /* origins that the plugin has gained since */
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

/* Returns the granted origins. */
static GStrv check_or_ask(MsStore *store, const MsProfile *profile, const MsPlugin *plugin,
                          const char *checksum, MsAccess access, const MsHost *host, GError **error)
{
    g_autoptr(GError) cause = NULL;
    GStrv origins = ms_grant_check(store, profile, plugin->domain, access, checksum, &cause);
    if (origins)
        return origins;
    gboolean refused = ms_error_get_code(cause) == MS_ERROR_REFUSED;
    if (refused && access == MS_ACCESS_READ && person_agrees(profile, plugin, host))
        return grant_read(store, profile, plugin, error);
    if (refused && !host->ask)
        ms_tray_offer_grant(profile, plugin->domain, access);
    g_propagate_error(error, g_steal_pointer(&cause));
    return NULL;
}

MsPermit *ms_permit_obtain(MsStore *store, const MsProfile *profile, const MsPlugin *plugin,
                           const char *checksum, MsAccess access, const MsHost *host,
                           GError **error)
{
    g_auto(GStrv) granted = check_or_ask(store, profile, plugin, checksum, access, host, error);
    if (!granted)
        return NULL;
    g_autoptr(GStrvBuilder) ungranted = g_strv_builder_new();
    for (char **origin = plugin->origins; *origin; origin++)
        if (!g_strv_contains((const char *const *)granted, *origin) &&
            !g_str_equal(*origin, plugin->domain))
            g_strv_builder_add(ungranted, *origin);
    MsPermit permit = {g_strdup(plugin->domain), g_strv_builder_end(ungranted),
                       ms_profile_option(profile)};
    return g_memdup2(&permit, sizeof permit);
}

void ms_permit_free(MsPermit *permit)
{
    g_free(permit->domain);
    g_strfreev(permit->ungranted);
    g_free(permit->profile_option);
    g_free(permit);
}

gboolean ms_permit_check_url(const MsPermit *permit, const char *url, GError **error)
{
    g_autoptr(GUri) parsed = ms_url_parse(url, NULL);
    const char *domain = parsed ? ms_host_to_domain(g_uri_get_host(parsed)) : NULL;
    if (!domain || !g_strv_contains((const char *const *)permit->ungranted, domain))
        return TRUE;
    ms_error_set(error, MS_ERROR_REFUSED, "origin_not_granted",
                 "the grant for %s was given before its plugin listed %s", permit->domain, domain);
    return ms_hint(error, "To allow it, run `monosurf grant %s %s`", permit->domain,
                   permit->profile_option);
}
