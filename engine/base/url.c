#include "base/url.h"

#include "base/error.h"

#define MAX_HOST_LENGTH 253
#define PARSE_FLAGS (G_URI_FLAGS_ENCODED | G_URI_FLAGS_PARSE_RELAXED)

char *ms_host_normalise(const char *text)
{
    if (!text || !g_utf8_validate(text, -1, NULL))
        return NULL;
    if (g_hostname_is_ip_address(text))
        return g_ascii_strdown(text, -1);

    g_autofree char *host = g_hostname_to_ascii(text);
    gsize length = host ? strlen(host) : 0;
    if (length > 0 && host[length - 1] == '.')
        host[--length] = '\0';
    gboolean valid = length > 0 && length <= MAX_HOST_LENGTH &&
                     strspn(host, "abcdefghijklmnopqrstuvwxyz0123456789-_.") == length &&
                     !strchr(".-", host[0]) && host[length - 1] != '.' && !strstr(host, "..");
    return valid ? g_steal_pointer(&host) : NULL;
}

const char *ms_host_to_domain(const char *host)
{
    return g_str_has_prefix(host, "www.") && strchr(host + 4, '.') ? host + 4 : host;
}

char *ms_domain_parse(const char *text, GError **error)
{
    g_autofree char *address = g_strconcat(strstr(text, "://") ? "" : "https://", text, NULL);
    g_autoptr(GUri) url = ms_url_parse(address, NULL);
    if (url && !g_uri_get_userinfo(url) && strlen(g_uri_get_path(url)) <= 1 &&
        !g_uri_get_query(url) && !g_uri_get_fragment(url))
        return g_strdup(ms_host_to_domain(g_uri_get_host(url)));
    ms_error_set(error, MS_ERROR_USAGE, "usage", "\"%s\" is not a domain, such as example.com",
                 text);
    return NULL;
}

/* Finds the host that a browser would, or fails. GLib by itself takes a backslash for a letter,
 * and ends the host at a semicolon: a.test;.b.test would pass for a.test. */
static GUri *parse_as_browser(const char *text)
{
    g_autofree char *slashed = g_strdup(text);
    for (char *at = slashed; *at && *at != '?' && *at != '#'; at++)
        *at = *at == '\\' ? '/' : *at;

    g_autoptr(GUri) url = g_uri_parse(slashed, PARSE_FLAGS, NULL);
    return url && g_uri_get_host(url) && *g_uri_get_path(url) != ';' ? g_steal_pointer(&url) : NULL;
}

GUri *ms_url_parse(const char *text, GError **error)
{
    g_autoptr(GUri) url = parse_as_browser(text);
    g_autofree char *host = url ? ms_host_normalise(g_uri_get_host(url)) : NULL;
    const char *scheme = host ? g_uri_get_scheme(url) : "";
    if (!g_str_equal(scheme, "http") && !g_str_equal(scheme, "https")) {
        ms_error_set(error, MS_ERROR_USAGE, "usage", "\"%s\" is not an http or https URL", text);
        return NULL;
    }
    return g_uri_build(PARSE_FLAGS, scheme, g_uri_get_userinfo(url), host, g_uri_get_port(url),
                       g_uri_get_path(url), g_uri_get_query(url), g_uri_get_fragment(url));
}

static int default_port(const char *scheme)
{
    return g_str_equal(scheme, "http") || g_str_equal(scheme, "ws") ? 80 : 443;
}

int ms_url_port(GUri *url)
{
    return g_uri_get_port(url) >= 0 ? g_uri_get_port(url) : default_port(g_uri_get_scheme(url));
}

char *ms_url_origin(const char *url)
{
    g_autoptr(GUri) parsed = url ? ms_url_parse(url, NULL) : NULL;
    if (!parsed)
        return NULL;
    const char *scheme = g_uri_get_scheme(parsed);
    int port = ms_url_port(parsed) == default_port(scheme) ? -1 : ms_url_port(parsed);
    return g_uri_join(PARSE_FLAGS, scheme, NULL, g_uri_get_host(parsed), port, "", NULL, NULL);
}

gboolean ms_host_is_loopback(const char *host)
{
    if (g_hostname_is_ip_address(host))
        return g_str_has_prefix(host, "127.") || g_str_equal(host, "::1");
    return g_str_equal(host, "localhost") || g_str_has_suffix(host, ".localhost");
}

char *ms_url_from_user(const char *text, GError **error)
{
    const char *scheme = g_uri_peek_scheme(text);
    if (scheme && g_strv_contains((const char *[]){"file", "data", "about", NULL}, scheme))
        return g_strdup(text);

    gboolean bare = !strstr(text, "://") || strcspn(text, "/?#") < strcspn(text, ":");
    g_autofree char *address = g_strconcat(bare ? "https://" : "", text, NULL);
    g_autoptr(GUri) url = ms_url_parse(address, NULL);
    if (!url || (bare && g_uri_get_userinfo(url))) {
        ms_error_set(error, MS_ERROR_USAGE, "usage",
                     "\"%s\" is not a URL, such as https://example.com or file:///tmp/page.html",
                     text);
        return NULL;
    }
    if (bare && ms_host_is_loopback(g_uri_get_host(url)))
        return g_strconcat("http://", text, NULL);
    return g_steal_pointer(&address);
}

char *ms_url_for_display(const char *text)
{
    g_autoptr(GUri) url = parse_as_browser(text);
    if (!url)
        return g_strdup_printf("%.*s", (int)MIN(strcspn(text, "?#@,"), 80), text);
    return g_uri_to_string_partial(url,
                                   G_URI_HIDE_USERINFO | G_URI_HIDE_QUERY | G_URI_HIDE_FRAGMENT);
}
