#include "session/confine.h"

#include "base/error.h"
#include "base/text.h"
#include "base/url.h"

struct MsConfine {
    const MsProfile *profile;
    MsStore *store;
    MsConfinement terms;
    char *allowed_host; /* the last one, since a guard is asked many times */
};

MsConfine *ms_confine_new(const MsProfile *profile, const MsConfinement *terms, GError **error)
{
    MsConfine confine = {profile, profile ? ms_store_open(error) : NULL, *terms, NULL};
    return profile && !confine.store ? NULL : g_memdup2(&confine, sizeof confine);
}

void ms_confine_free(MsConfine *confine)
{
    g_clear_pointer(&confine->store, ms_store_close);
    g_free(confine->allowed_host);
    g_free(confine);
}

void ms_confine_stop_acting(gpointer confine)
{
    ((MsConfine *)confine)->terms.access = MS_ACCESS_READ;
}

gboolean ms_confine_check(const char *url, gpointer data, GError **error)
{
    MsConfine *confine = data;
    /* A blank pop-up has the origin of its opener, so only without a login is it harmless. */
    if (!confine->profile &&
        (g_str_has_prefix(url, "about:blank") || g_str_has_prefix(url, "about:srcdoc")))
        return TRUE;
    g_autoptr(GUri) parsed = ms_url_parse(url, NULL);
    if (!parsed)
        return ms_fail(error, MS_ERROR_REFUSED, "not_web",
                       "only http and https pages are open to an agent");
    const char *host = g_uri_get_host(parsed);
    if (!confine->profile || g_strcmp0(host, confine->allowed_host) == 0)
        return TRUE;
    if (!confine->terms.check_grant(confine->store, confine->profile, host, confine->terms.access,
                                    error))
        return FALSE;
    ms_text_assign(&confine->allowed_host, host);
    return TRUE;
}

gboolean ms_confine_may_read(const MsConfine *confine, const char *url)
{
    MsConfine reader = {confine->profile, confine->store, confine->terms, NULL};
    ms_confine_stop_acting(&reader);
    gboolean allowed = ms_confine_check(url, &reader, NULL);
    g_free(reader.allowed_host);
    return allowed;
}
