#include "cookie/cookie.h"

#include "base/error.h"
#include "base/secret.h"
#include "base/url.h"

/* RFC 6265bis, as Chromium enforces it. */
#define MAX_NAME_AND_VALUE 4096
#define MAX_PATH_LENGTH 1024

/* The year 2001 in milliseconds; in seconds it would be past the year 30000. */
#define LEAST_MILLISECONDS 1e12
#define END_OF_YEAR_9999 253402300799.0

/* Some tools write a port after the host, although no cookie is bound to one. */
static char *host_of(const char *domain)
{
    g_autofree char *bare = *domain == '[' ? g_strndup(domain + 1, strcspn(domain + 1, "]"))
                            : g_hostname_is_ip_address(domain)
                                ? g_strdup(domain)
                                : g_strndup(domain, strcspn(domain, ":"));
    char *host = ms_host_normalise(bare);
    return host ? host : g_strdup("");
}

MsCookie *ms_cookie_new(const char *name, const char *value, const char *domain, const char *path)
{
    MsCookie cookie = {
        .name = g_strdup(name),
        .value = g_strdup(value),
        .host = host_of(domain + (*domain == '.')),
        .host_only = *domain != '.',
        .path = g_strdup(path && *path ? path : "/"),
    };
    return g_memdup2(&cookie, sizeof cookie);
}

void ms_cookie_free(MsCookie *cookie)
{
    if (!cookie)
        return;
    g_free(cookie->name);
    ms_secret_free(cookie->value);
    g_free(cookie->host);
    g_free(cookie->path);
    g_free(cookie->partition);
    g_free(cookie);
}

GPtrArray *ms_cookies_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)ms_cookie_free);
}

char *ms_cookie_identity(const MsCookie *cookie)
{
    return g_strdup_printf("%s;%s%s;%s;%s;%d", cookie->name, cookie->host_only ? "" : ".",
                           cookie->host, cookie->path, cookie->partition ? cookie->partition : "",
                           cookie->cross_site_ancestor);
}

double ms_cookie_expiry_from(double time)
{
    double seconds = time >= LEAST_MILLISECONDS ? time / 1000 : time;
    return CLAMP(seconds, 0, END_OF_YEAR_9999);
}

gboolean ms_cookie_has_expired(const MsCookie *cookie)
{
    return cookie->expires > 0 && cookie->expires <= (double)g_get_real_time() / G_USEC_PER_SEC;
}

static gboolean fits_in_header(const char *text, const char *separators)
{
    for (const char *at = text; *at; at++)
        if (g_ascii_iscntrl(*at) || strchr(separators, *at))
            return FALSE;
    return *text != ' ' && !g_str_has_suffix(text, " ");
}

static gboolean has_prefix(const MsCookie *cookie, const char *prefix)
{
    return g_ascii_strncasecmp(cookie->name, prefix, strlen(prefix)) == 0;
}

static const char *find_fault(const MsCookie *cookie)
{
    if (strlen(cookie->name) + strlen(cookie->value) > MAX_NAME_AND_VALUE)
        return "it is larger than the limit of " G_STRINGIFY(MAX_NAME_AND_VALUE) " bytes";
    if (!fits_in_header(cookie->name, ";="))
        return "its name has a semicolon, an equals sign, a control character or an outer space";
    if (!fits_in_header(cookie->value, ";"))
        return "its value has a semicolon, a control character or an outer space";
    if (!*cookie->name && (!*cookie->value || strchr(cookie->value, '=')))
        return "it has no name";
    if (*cookie->path != '/' || strlen(cookie->path) > MAX_PATH_LENGTH ||
        !fits_in_header(cookie->path, ";"))
        return "its path is not a path such as /account";
    if (has_prefix(cookie, "__Host-") && !(cookie->host_only && g_str_equal(cookie->path, "/")))
        return "a __Host- cookie must be host-only, with the path /";
    if (!cookie->secure && (has_prefix(cookie, "__Host-") || has_prefix(cookie, "__Secure-")))
        return "a cookie with that prefix must be Secure";
    if (!(cookie->secure && cookie->http_only) &&
        (has_prefix(cookie, "__Http-") || has_prefix(cookie, "__Host-Http-")))
        return "a cookie with that prefix must be Secure and HttpOnly";
    if (!cookie->secure && cookie->partition)
        return "a partitioned cookie must be Secure";
    return NULL;
}

gboolean ms_cookie_check(const MsCookie *cookie, GError **error)
{
    const char *fault = find_fault(cookie);
    if (!fault)
        return TRUE;
    /* A damaged name may have run on into the value. */
    const char *start = cookie->name + strspn(cookie->name, " ");
    g_autofree char *name = g_strndup(start, MIN(strcspn(start, "=; \t\r\n"), 60));
    return ms_fail(error, MS_ERROR_FAILED, "invalid_cookie",
                   "no browser would take the cookie \"%s\" of %s: %s", name, cookie->host, fault);
}
