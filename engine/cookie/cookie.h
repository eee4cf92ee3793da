/* One cookie. No message from this module holds a cookie's value. */
#pragma once

#include <glib.h>

typedef enum {
    MS_SAME_SITE_UNSPECIFIED,
    MS_SAME_SITE_NONE,
    MS_SAME_SITE_LAX,
    MS_SAME_SITE_STRICT,
} MsSameSite;

typedef struct {
    char *name;
    char *value;
    char *host; /* normalised, with no leading dot; empty if the source named no web host */
    gboolean host_only;
    char *path;
    gboolean secure;
    gboolean http_only;
    MsSameSite same_site;
    double expires;  /* seconds since 1970; 0 for a session cookie */
    char *partition; /* the top-level site, such as https://example.com; NULL if unpartitioned */
    gboolean cross_site_ancestor;
} MsCookie;

/* Starts a session cookie. `domain` is as browsers write it: host-only unless it has a leading
 * dot. A NULL or empty `path` is "/". */
MsCookie *ms_cookie_new(const char *name, const char *value, const char *domain, const char *path);

/* Wipes the value. */
void ms_cookie_free(MsCookie *cookie);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsCookie, ms_cookie_free)

/* An empty array that owns the MsCookies added to it. */
GPtrArray *ms_cookies_new(void);

/* Equal for two cookies exactly when one would replace the other in a jar. */
char *ms_cookie_identity(const MsCookie *cookie);

/* A cookie's `expires`, from a time in seconds or milliseconds since 1970. */
double ms_cookie_expiry_from(double time);

gboolean ms_cookie_has_expired(const MsCookie *cookie);

/* Fails, with the reason "invalid_cookie", if a browser would refuse the cookie. */
gboolean ms_cookie_check(const MsCookie *cookie, GError **error);
