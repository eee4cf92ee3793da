/* Which cookies are a site's: those of its domain and of each of its further origins, with their
 * subdomains and their parents down to the registrable domain. */
#pragma once

#include "base/json.h"
#include "cookie/cookie.h"

typedef struct {
    char *domain;
    GStrv origins;       /* further hosts */
    GStrv login_cookies; /* a login has all of these names; with none, any cookie is one */
} MsScope;

/* What ms_scope_select left out. */
typedef struct {
    guint foreign;
    guint expired;
} MsLeftOut;

/* Copies its arguments; either list may be NULL. Fails if the public suffix list is missing. */
MsScope *ms_scope_new(const char *domain, const char *const *origins,
                      const char *const *login_cookies, GError **error);
void ms_scope_free(MsScope *scope);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsScope, ms_scope_free)

/* Whether `host` is `domain` or one of its subdomains. */
gboolean ms_host_is_within(const char *host, const char *domain);

/* Whether a page on `host` is one of the site's. A parent's page is not. */
gboolean ms_scope_has_page(const MsScope *scope, const char *host);

gboolean ms_scope_has_cookie(const MsScope *scope, const MsCookie *cookie);

/* The hosts to ask a browser for, as [{domain, subdomains}]. */
MsJson *ms_scope_describe(const MsScope *scope);

/* Reduces `cookies` to the site's unexpired ones, in order. Of two with the same identity, the
 * later stays. `left_out` may be NULL. */
void ms_scope_select(const MsScope *scope, GPtrArray *cookies, MsLeftOut *left_out);

/* Of selected cookies: whether they amount to a login. */
gboolean ms_scope_finds_login(const MsScope *scope, const GPtrArray *cookies);

/* When they stop amounting to one: INFINITY if never, and 0 if they do not now. */
double ms_scope_login_expiry(const MsScope *scope, const GPtrArray *cookies);

/* What a browser keeps for one registrable domain. */
#define MS_COOKIES_PER_SITE 180

/* Says which registrable domain has more than that; NULL if none has. `cookies` have been through
 * ms_scope_select. */
char *ms_scope_describe_excess(const GPtrArray *cookies);
