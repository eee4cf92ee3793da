#include "site/registry/remote.h"

#include "base/error.h"
#include "base/text.h"
#include "base/url.h"
#include "plugin/listing.h"
#include "site/registry/token.h"

#define LARGEST_LIST (32 * MS_MIB)
#define LARGEST_RECEIPT (MS_MIB / 16)
#define PAGE_SIZE 1000

static const struct {
    long status;
    MsErrorCode code;
    const char *reason;
} refusals[] = {
    {400, MS_ERROR_FAILED, "rejected"},   {401, MS_ERROR_LOGIN, "bad_token"},
    {403, MS_ERROR_REFUSED, "forbidden"}, {404, MS_ERROR_NAVIGATION, "not_found"},
    {413, MS_ERROR_FAILED, "too_large"},
};

static void explain_status(long status, const GString *body, GError **error)
{
    g_autoptr(MsJson) reply = ms_json_parse(body->str, (gssize)body->len, MS_JSON_LENIENT, NULL);
    const char *said = ms_json_get_string(ms_json_get(reply, "error"), "message");
    gboolean redirect = status / 100 == 3;
    if (redirect)
        said = "a redirect, which is never followed";
    g_autofree char *words = g_strndup(said, 1000);
    g_autofree char *valid = words ? g_utf8_make_valid(words, -1) : NULL;
    ms_error_set(error, MS_ERROR_NAVIGATION, redirect ? "redirected" : "http_status",
                 "HTTP %ld%s%s", status, valid ? ": " : "", valid ? valid : "");
    for (gsize i = 0; i < G_N_ELEMENTS(refusals); i++)
        if (refusals[i].status == status)
            ms_error_recast(error, refusals[i].code, refusals[i].reason);
}

/* The body of a reply that says 200. */
static GString *ask(const MsRemote *remote, const char *target, MsHttpRequest request, long *status,
                    GError **error)
{
    g_autofree char *url = g_strconcat(remote->registry->url, target, NULL);
    request.url = url;
    request.authority = remote->registry->authority;
    g_autoptr(GString) body = ms_http_send(remote->http, &request, status, error);
    if (!body || *status == 200)
        return g_steal_pointer(&body);
    explain_status(*status, body, error);
    return NULL;
}

/* Takes the reply's size out of the request's limit, so that no list goes on for ever. */
static MsJson *fetch_page(const MsRemote *remote, const char *query, const char *after,
                          MsHttpRequest *request, GError **error)
{
    g_autofree char *words = g_uri_escape_string(query, NULL, FALSE);
    g_autofree char *start = g_uri_escape_string(after, NULL, FALSE);
    g_autofree char *target =
        g_strdup_printf("/plugins.json?limit=%d&q=%s&after=%s", PAGE_SIZE, words, start);
    long status = 0;
    g_autoptr(GString) body = ask(remote, target, *request, &status, error);
    if (!body)
        return NULL;
    request->limit -= body->len;
    g_autoptr(MsJson) page = ms_json_parse(body->str, (gssize)body->len, MS_JSON_STRICT, NULL);
    const char *next = ms_json_get_string(page, "next");
    if (ms_json_type(ms_json_get(page, "plugins")) == MS_JSON_ARRAY &&
        (!next || strcmp(next, after) > 0))
        return g_steal_pointer(&page);
    ms_error_set(error, MS_ERROR_FAILED, "bad_list", "the reply is not a list of plugins");
    return NULL;
}

static gboolean has_sound_domain(const MsJson *entry)
{
    const char *named = ms_json_get_string(entry, "domain");
    g_autofree char *domain = named ? ms_domain_parse(named, NULL) : NULL;
    return domain && g_str_equal(domain, named);
}

MsJson *ms_remote_list(const MsRemote *remote, const char *query, GError **error)
{
    MsHttpRequest request = {.limit = LARGEST_LIST, .deadline = ms_deadline_in(remote->timeout)};
    g_auto(GStrv) terms = ms_listing_terms(query);
    g_autoptr(MsJson) entries = ms_json_new_array();
    for (g_autofree char *after = g_strdup(""); after;) {
        g_autoptr(MsJson) page = fetch_page(remote, query, after, &request, error);
        if (!page) {
            g_prefix_error(error, "cannot list the plugins of %s: ", remote->registry->url);
            return NULL;
        }
        ms_json_foreach(entry, ms_json_get(page, "plugins"))
            if (has_sound_domain(entry) && ms_listing_matches(entry, (const char *const *)terms))
                ms_json_append(entries, ms_json_copy(entry));
        ms_text_assign(&after, ms_json_get_string(page, "next"));
    }
    return g_steal_pointer(&entries);
}

MsJson *ms_remote_search(const char *query, guint limit, MsCancel *cancel, GError **error)
{
    g_autoptr(GPtrArray) registries = ms_registries_choose(NULL, error);
    g_autoptr(MsHttp) http = registries ? ms_http_new(cancel, error) : NULL;
    if (!http)
        return NULL;
    g_autoptr(MsJson) found = ms_json_new_array();
    for (guint i = 0; i < registries->len; i++) {
        MsRemote remote = {http, registries->pdata[i], MS_REMOTE_SECONDS};
        g_autoptr(MsJson) entries = ms_remote_list(&remote, query, error);
        if (!entries)
            return NULL;
        for (MsJson *entry; (entry = ms_json_first(entries));) {
            ms_json_set(entry, "registry", ms_json_new_string(remote.registry->url));
            ms_json_append(found, ms_json_detach(entries, entry));
        }
    }
    if (limit > 0)
        ms_json_truncate(found, limit);
    return g_steal_pointer(&found);
}

MsRelease *ms_remote_fetch(const MsRemote *remote, const char *domain, GError **error)
{
    MsHttpRequest request = {.limit = MS_RELEASE_MAX_SIZE,
                             .deadline = ms_deadline_in(remote->timeout)};
    g_autofree char *target = g_strconcat("/plugins/", domain, NULL);
    long status = 0;
    g_autoptr(GString) body = ask(remote, target, request, &status, error);
    MsRelease *release = body ? ms_release_read(body, domain, remote->registry->key, error) : NULL;
    if (status == 404) {
        g_clear_error(error);
        ms_error_set(error, MS_ERROR_USAGE, "not_published", "%s has no plugin for %s",
                     remote->registry->url, domain);
        ms_error_set_hint(error, "Look for it with `monosurf sites search --remote WORD`");
    } else if (!release) {
        g_prefix_error(error, "cannot pull %s from %s: ", domain, remote->registry->url);
    }
    return release;
}

static MsRelease *read_receipt(const MsRemote *remote, const GString *body, const MsPlugin *plugin,
                               GError **error)
{
    g_autoptr(MsRelease) receipt =
        ms_release_read_receipt(body, plugin->domain, remote->registry->key, error);
    g_autofree char *checksum = ms_seal_checksum(plugin->document);
    if (receipt && g_str_equal(receipt->checksum, checksum))
        return g_steal_pointer(&receipt);
    if (receipt)
        ms_error_set(error, MS_ERROR_REFUSED, "forged_release", "it is for other content");
    g_prefix_error(error, "the receipt is no good: ");
    return NULL;
}

MsRelease *ms_remote_publish(const MsRemote *remote, const MsPlugin *plugin, GError **error)
{
    const char *url = remote->registry->url;
    g_autoptr(MsSecret) token = ms_token_load(remote->registry, error);
    if (!token)
        return NULL;
    g_autoptr(GString) upload = g_string_new(NULL);
    ms_json_write_format(upload, "{'domain':%s,'plugin':%p}", plugin->domain, plugin->document);
    MsHttpRequest request = {.body = upload->str,
                             .token = token,
                             .limit = LARGEST_RECEIPT,
                             .deadline = ms_deadline_in(remote->timeout)};
    long status = 0;
    g_autoptr(GString) body = ask(remote, "/admin/plugins", request, &status, error);
    MsRelease *receipt = body ? read_receipt(remote, body, plugin, error) : NULL;
    if (receipt)
        return receipt;

    gboolean refused = status / 100 == 3 || status / 100 == 4;
    if (!refused && ms_http_sent_body(remote->http)) {
        ms_error_recast(error, MS_ERROR_UNPROVEN, "unproven");
        g_prefix_error(error, "%s may or may not have published %s: ", url, plugin->domain);
        ms_error_set_hint(error, "Push again: the same content is never published twice in a row");
        return NULL;
    }
    g_prefix_error(error, "cannot push %s to %s: ", plugin->domain, url);
    if (ms_error_is(*error, "bad_token"))
        ms_error_set_hint(error, "Get a new token, and run `monosurf registry login %s`", url);
    return NULL;
}
