#include "cookie/cookie-json.h"

#include "base/error.h"
#include "base/url.h"
#include "cookie/scope.h"

#include <math.h>

/* CDP's word for a policy comes first. */
static const struct {
    const char *word;
    MsSameSite policy;
} same_site_words[] = {
    {"None", MS_SAME_SITE_NONE},
    {"Lax", MS_SAME_SITE_LAX},
    {"Strict", MS_SAME_SITE_STRICT},
    {"no_restriction", MS_SAME_SITE_NONE},
    {"unspecified", MS_SAME_SITE_UNSPECIFIED},
    {"", MS_SAME_SITE_UNSPECIFIED},
};

static gboolean is_absent(const MsJson *value)
{
    return ms_json_type(value) == MS_JSON_MISSING || ms_json_type(value) == MS_JSON_NULL;
}

static gboolean fail_member(const char *key, const char *expected, GError **error)
{
    return ms_fail(error, MS_ERROR_FAILED, "invalid_cookie", "\"%s\" must be %s", key, expected);
}

/* Leaves `flag` as it is if the member is absent. */
static gboolean read_flag(const MsJson *object, const char *key, gboolean *flag, GError **error)
{
    const MsJson *value = ms_json_get(object, key);
    if (ms_json_type(value) == MS_JSON_BOOLEAN)
        *flag = ms_json_is_true(value);
    else if (!is_absent(value))
        return fail_member(key, "true or false", error);
    return TRUE;
}

static gboolean read_expiry(const MsJson *object, MsCookie *cookie, GError **error)
{
    static const char *const keys[] = {"expires", "expirationDate", "expiry"};
    for (gsize i = 0; i < G_N_ELEMENTS(keys); i++) {
        const MsJson *value = ms_json_get(object, keys[i]);
        if (is_absent(value))
            continue;
        double seconds = ms_json_number(value, NAN);
        if (!isfinite(seconds))
            return fail_member(keys[i], "a number of seconds since 1970", error);
        cookie->expires =
            ms_json_get_boolean(object, "session") ? 0 : ms_cookie_expiry_from(seconds);
    }
    return TRUE;
}

static gboolean read_same_site(const MsJson *object, MsCookie *cookie, GError **error)
{
    const MsJson *value = ms_json_get(object, "sameSite");
    const char *word = is_absent(value) ? "" : ms_json_string(value);
    for (gsize i = 0; word && i < G_N_ELEMENTS(same_site_words); i++) {
        if (g_ascii_strcasecmp(word, same_site_words[i].word) != 0)
            continue;
        /* Firefox and Safari export "no policy" as None, which Chromium drops unless Secure. */
        if (same_site_words[i].policy != MS_SAME_SITE_NONE || cookie->secure)
            cookie->same_site = same_site_words[i].policy;
        return TRUE;
    }
    return fail_member("sameSite", "Strict, Lax, None, no_restriction or unspecified", error);
}

/* The key is an object, or just the site in Playwright and in older browsers. */
static gboolean read_partition(const MsJson *object, MsCookie *cookie, GError **error)
{
    const MsJson *key = ms_json_get(object, "partitionKey");
    gboolean nested = ms_json_type(key) == MS_JSON_OBJECT;
    const MsJson *site = nested ? ms_json_get(key, "topLevelSite") : key;
    const char *address = is_absent(site) ? "" : ms_json_string(site);
    if (!address)
        return fail_member("partitionKey", "a site, such as https://example.com", error);
    if (!*address)
        return TRUE;

    g_autoptr(GUri) url = ms_url_parse(address, NULL);
    cookie->partition = g_strdup(address);
    cookie->cross_site_ancestor = !url || !ms_host_is_within(cookie->host, g_uri_get_host(url));
    return read_flag(nested ? key : object,
                     nested ? "hasCrossSiteAncestor" : "_crHasCrossSiteAncestor",
                     &cookie->cross_site_ancestor, error);
}

static MsCookie *read_cookie(const MsJson *object, GError **error)
{
    static const char *const required[] = {"name", "value", "domain"};
    for (gsize i = 0; i < G_N_ELEMENTS(required); i++) {
        if (!ms_json_get_string(object, required[i])) {
            fail_member(required[i], "a string", error);
            return NULL;
        }
    }
    g_autoptr(MsCookie) cookie =
        ms_cookie_new(ms_json_get_string(object, "name"), ms_json_get_string(object, "value"),
                      ms_json_get_string(object, "domain"), ms_json_get_string(object, "path"));
    gboolean valid = read_flag(object, "hostOnly", &cookie->host_only, error) &&
                     read_flag(object, "secure", &cookie->secure, error) &&
                     read_flag(object, "httpOnly", &cookie->http_only, error) &&
                     read_expiry(object, cookie, error) && read_same_site(object, cookie, error) &&
                     read_partition(object, cookie, error);
    return valid ? g_steal_pointer(&cookie) : NULL;
}

GPtrArray *ms_cookies_from_json(const MsJson *array, GError **error)
{
    if (ms_json_type(array) != MS_JSON_ARRAY) {
        fail_member("cookies", "an array", error);
        return NULL;
    }
    g_autoptr(GPtrArray) cookies = ms_cookies_new();
    g_auto(MsJsonWalk) walk = ms_json_walk(array);
    for (const MsJson *object; (object = ms_json_walk_next(&walk));) {
        g_autoptr(MsSecretJson) wiped_after G_GNUC_UNUSED = g_steal_pointer(&walk.unpacked);
        /* Its partition has no name, so that it could only come back as a different cookie. */
        if (ms_json_get_boolean(object, "partitionKeyOpaque"))
            continue;
        MsCookie *cookie = read_cookie(object, error);
        if (!cookie) {
            g_prefix_error(error, "cookie %u: ", cookies->len + 1);
            return NULL;
        }
        g_ptr_array_add(cookies, cookie);
    }
    return g_steal_pointer(&cookies);
}

MsSecretJson *ms_cookie_to_json(const MsCookie *cookie)
{
    g_autofree char *host =
        g_strdup_printf(strchr(cookie->host, ':') ? "[%s]" : "%s", cookie->host);
    g_autofree char *domain = g_strconcat(cookie->host_only ? "" : ".", host, NULL);
    /* An https origin would make the cookie Secure, whatever `secure` says. */
    g_autofree char *origin = g_strconcat(cookie->secure ? "https://" : "http://", host, NULL);

    MsJson *object = ms_json_build(
        "{'name':%s,'url':%s,'domain':%s,'path':%s,'secure':%i,'httpOnly':%i}", cookie->name,
        origin, domain, cookie->path, cookie->secure, cookie->http_only);
    /* Apart, since ms_json_build would leave a copy behind. */
    ms_json_set(object, "value", ms_json_new_string(cookie->value));
    if (cookie->expires > 0)
        ms_json_set(object, "expires", ms_json_new_number(cookie->expires));
    if (cookie->same_site != MS_SAME_SITE_UNSPECIFIED)
        ms_json_set(
            object, "sameSite",
            ms_json_new_string(same_site_words[cookie->same_site - MS_SAME_SITE_NONE].word));
    if (cookie->partition)
        ms_json_set(object, "partitionKey",
                    ms_json_build("{'topLevelSite':%s,'hasCrossSiteAncestor':%i}",
                                  cookie->partition, cookie->cross_site_ancestor));
    return object;
}

MsSecretJson *ms_cookies_to_json(const GPtrArray *cookies)
{
    MsJson *array = ms_json_new_array();
    for (guint i = 0; i < cookies->len; i++)
        ms_json_append(array, ms_cookie_to_json(cookies->pdata[i]));
    return array;
}
