#include "cookie/scope.h"

#include "base/url.h"
#include "os/library.h"

#include <libpsl.h>
#include <math.h>

#define FUNCTIONS(X) X(psl_latest) X(psl_registrable_domain)
MS_LAZY_LIBRARY(psl, MS_LIBRARY_PSL, FUNCTIONS)

static gpointer read_suffixes(G_GNUC_UNUSED gpointer unused)
{
    return psl.psl_latest(NULL);
}

/* A pointer into `host`. NULL for an IP address, and for a public suffix such as co.uk. */
static const char *registrable_domain(const char *host)
{
    static GOnce suffixes = G_ONCE_INIT;
    if (g_hostname_is_ip_address(host))
        return NULL;
    return psl.psl_registrable_domain(g_once(&suffixes, read_suffixes, NULL), host);
}

static GStrv copy_list(const char *const *list)
{
    return list ? g_strdupv((GStrv)list) : g_new0(char *, 1);
}

MsScope *ms_scope_new(const char *domain, const char *const *origins,
                      const char *const *login_cookies, GError **error)
{
    if (!psl_load(error))
        return NULL;
    MsScope scope = {g_strdup(domain), copy_list(origins), copy_list(login_cookies)};
    return g_memdup2(&scope, sizeof scope);
}

void ms_scope_free(MsScope *scope)
{
    g_free(scope->domain);
    g_strfreev(scope->origins);
    g_strfreev(scope->login_cookies);
    g_free(scope);
}

/* The site's domain, then each origin, then NULL. */
static const char *root_at(const MsScope *scope, guint index)
{
    const char *root = index == 0 ? scope->domain : scope->origins[index - 1];
    return root ? ms_host_to_domain(root) : NULL;
}

gboolean ms_host_is_within(const char *host, const char *domain)
{
    if (!g_str_has_suffix(host, domain))
        return FALSE;
    gsize extra = strlen(host) - strlen(domain);
    return extra == 0 || (host[extra - 1] == '.' && !g_hostname_is_ip_address(host));
}

/* A public suffix in between, as github.io is under io, means that they have different owners. */
static gboolean belongs_to(const char *host, const char *domain)
{
    if (g_str_equal(host, domain))
        return TRUE;
    if (!ms_host_is_within(host, domain))
        return FALSE;
    const char *owner = registrable_domain(host);
    return owner && strlen(owner) <= strlen(domain);
}

/* Both spellings count, since www.gov.uk is a site although gov.uk is a public suffix. */
static gboolean is_under_root(const char *host, const char *root)
{
    return belongs_to(host, root) || g_str_equal(ms_host_to_domain(host), root);
}

gboolean ms_scope_has_page(const MsScope *scope, const char *host)
{
    const char *root = NULL;
    for (guint i = 0; (root = root_at(scope, i)); i++)
        if (is_under_root(host, root))
            return TRUE;
    return FALSE;
}

gboolean ms_scope_has_cookie(const MsScope *scope, const MsCookie *cookie)
{
    const char *root = NULL;
    for (guint i = 0; (root = root_at(scope, i)); i++)
        if (is_under_root(cookie->host, root) || belongs_to(root, cookie->host))
            return TRUE;
    return FALSE;
}

static void describe_host(MsJson *hosts, const char *host, gboolean subdomains)
{
    ms_json_append(hosts, ms_json_build("{'domain':%s,'subdomains':%i}", host, subdomains));
}

MsJson *ms_scope_describe(const MsScope *scope)
{
    MsJson *hosts = ms_json_new_array();
    const char *root = NULL;
    for (guint i = 0; (root = root_at(scope, i)); i++) {
        const char *top = registrable_domain(root);
        describe_host(hosts, root, top != NULL);
        for (const char *parent = root; top && parent != top;) {
            parent = strchr(parent, '.') + 1;
            describe_host(hosts, parent, FALSE);
        }
        if (!top && !g_hostname_is_ip_address(root) && strchr(root, '.')) {
            g_autofree char *www = g_strconcat("www.", root, NULL);
            describe_host(hosts, www, FALSE);
        }
    }
    return hosts;
}

char *ms_scope_describe_excess(const GPtrArray *cookies)
{
    g_autoptr(GHashTable) counts = g_hash_table_new(g_str_hash, g_str_equal);
    const char *fullest = NULL;
    guint most = 0;
    for (guint i = 0; i < cookies->len; i++) {
        const MsCookie *cookie = cookies->pdata[i];
        if (cookie->partition)
            continue; /* each partition has an allowance of its own */
        const char *owner = registrable_domain(cookie->host);
        owner = owner ? owner : cookie->host;
        guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, owner)) + 1;
        g_hash_table_insert(counts, (gpointer)owner, GUINT_TO_POINTER(count));
        if (count > most) {
            most = count;
            fullest = owner;
        }
    }
    if (most <= MS_COOKIES_PER_SITE)
        return NULL;
    return g_strdup_printf("%s has %u cookies, and a browser keeps at most %d", fullest, most,
                           MS_COOKIES_PER_SITE);
}

void ms_scope_select(const MsScope *scope, GPtrArray *cookies, MsLeftOut *left_out)
{
    g_autoptr(GHashTable) slots = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    MsLeftOut counts = {0};
    guint kept = 0;
    for (guint i = 0; i < cookies->len; i++) {
        g_autoptr(MsCookie) cookie = g_steal_pointer(&cookies->pdata[i]);
        if (!ms_scope_has_cookie(scope, cookie)) {
            counts.foreign++;
        } else if (ms_cookie_has_expired(cookie)) {
            counts.expired++;
        } else {
            /* As browsers do, for localhost and the like. */
            cookie->host_only |= !registrable_domain(cookie->host);
            g_autofree char *identity = ms_cookie_identity(cookie);
            gpointer *slot = g_hash_table_lookup(slots, identity);
            if (!slot) {
                slot = &cookies->pdata[kept++];
                g_hash_table_insert(slots, g_steal_pointer(&identity), slot);
            }
            ms_cookie_free(*slot);
            *slot = g_steal_pointer(&cookie);
        }
    }
    g_ptr_array_set_size(cookies, (int)kept);
    if (left_out)
        *left_out = counts;
}

/* When the last cookie called `name` expires, or 0 if there is none. NULL matches every cookie. */
static double last_expiry(const GPtrArray *cookies, const char *name)
{
    double last = 0;
    for (guint i = 0; i < cookies->len; i++) {
        const MsCookie *cookie = cookies->pdata[i];
        /* Some sites sign out by blanking a cookie, and one that was set inside another site's
         * page is not sent to the site's own. */
        if (!name ||
            (g_str_equal(cookie->name, name) && *cookie->value && !cookie->cross_site_ancestor))
            last = MAX(last, cookie->expires > 0 ? cookie->expires : INFINITY);
    }
    return last;
}

double ms_scope_login_expiry(const MsScope *scope, const GPtrArray *cookies)
{
    double first = last_expiry(cookies, NULL);
    for (char **name = scope->login_cookies; *name; name++) {
        double expiry = last_expiry(cookies, *name);
        first = MIN(first, expiry);
    }
    return first;
}

gboolean ms_scope_finds_login(const MsScope *scope, const GPtrArray *cookies)
{
    return ms_scope_login_expiry(scope, cookies) > 0;
}
