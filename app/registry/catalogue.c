#include "catalogue.h"

#include "base/error.h"
#include "base/url.h"
#include "os/path.h"
#include "plugin/listing.h"
#include "plugin/release.h"
#include "store/columns.h"

#include <errno.h>

static MsJson *parse_column(const MsJson *row, const char *column)
{
    const char *text = ms_json_get_string(row, column);
    return text ? ms_json_parse(text, -1, MS_JSON_STRICT, NULL) : NULL;
}

/* Without "<", a file stays harmless where a web server takes "example.html" for a page. */
static char *print_inert(const MsJson *value)
{
    g_autofree char *text = ms_json_print(value, MS_JSON_COMPACT);
    GString *inert = g_string_new(NULL);
    for (const char *at = text; *at; at++)
        if (*at == '<')
            g_string_append(inert, "\\u003c");
        else
            g_string_append_c(inert, *at);
    return g_string_free(inert, FALSE);
}

static MsPlugin *read_upload(const GString *text, GError **error)
{
    g_autoptr(MsJson) upload = ms_json_parse(text->str, (gssize)text->len, MS_JSON_STRICT, error);
    if (!upload)
        return NULL;
    const char *named = ms_json_get_string(upload, "domain");
    if (!named || ms_json_type(ms_json_get(upload, "plugin")) != MS_JSON_OBJECT) {
        ms_error_set(error, MS_ERROR_USAGE, "usage",
                     "an upload needs a \"domain\" and a \"plugin\"");
        return NULL;
    }
    g_autofree char *domain = ms_domain_parse(named, error);
    /* It would pass for the site without the "www.", which somebody else may hold. */
    if (domain && ms_host_to_domain(domain) != domain) {
        ms_error_set(error, MS_ERROR_USAGE, "usage", "%s has \"www.\" twice", named);
        return NULL;
    }
    ms_json_free(ms_seal_take(ms_json_get(upload, "plugin")));
    return domain ? ms_plugin_new(domain, ms_json_take(upload, "plugin"), error) : NULL;
}

static gboolean check_hold(const MsJson *held, const MsJson *claims, GError **error)
{
    const char *domain = ms_json_get_string(claims, "domain");
    const char *holder = ms_json_get_string(held, "holder");
    const char *level = ms_json_get_string(held, "source");
    if (holder && !g_str_equal(holder, ms_json_get_string(claims, "publisher")))
        return ms_fail(error, MS_ERROR_REFUSED, "domain_held", "%s is held by %s", domain, holder);
    return ms_release_rank(level) <= ms_release_rank(ms_json_get_string(claims, "source")) ||
           ms_fail(error, MS_ERROR_REFUSED, "domain_held", "%s is held at the higher level %s",
                   domain, level);
}

static gboolean says_the_same(const MsJson *claims, const MsJson *other)
{
    for (const char *const *name = (const char *[]){"checksum", "source", "publisher", NULL}; *name;
         name++)
        if (g_strcmp0(ms_json_get_string(claims, *name), ms_json_get_string(other, *name)) != 0)
            return FALSE;
    return TRUE;
}

static gboolean insert(MsStore *store, const MsPlugin *plugin, const MsJson *claims, GError **error)
{
    g_autoptr(MsJson) release = ms_json_copy(claims);
    ms_json_set(release, "plugin", ms_json_copy(plugin->document));
    g_autofree char *body = print_inert(release);
    if (strlen(body) > MS_PLUGIN_MAX_SIZE)
        return ms_fail(error, MS_ERROR_USAGE, "too_large",
                       "once signed, the plugin would be larger than the limit of 4 MiB");

    g_autoptr(MsJson) entry = ms_listing_entry(plugin, claims);
    g_autofree char *entry_text = ms_json_print(entry, MS_JSON_COMPACT);
    g_autofree char *words = ms_listing_text(entry);
    g_autofree char *claims_text = ms_json_print(claims, MS_JSON_COMPACT);
    return ms_store_run(store, error,
                        "INSERT INTO domains VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT (domain) "
                        "DO UPDATE SET source = ?3, entry = ?4, words = ?5",
                        "sssss", plugin->domain, ms_json_get_string(claims, "publisher"),
                        ms_json_get_string(claims, "source"), entry_text, words) &&
           ms_store_run(store, error, "INSERT INTO releases VALUES (?, ?, ?, ?)", "siss",
                        plugin->domain, (int)ms_json_get_number(claims, "version", 0), claims_text,
                        body);
}

static MsJson *add_release(MsFolder *folder, const MsJson *identity, const MsPlugin *plugin,
                           GError **error)
{
    g_autoptr(MsJson) rows =
        ms_store_query(folder->store, error,
                       "SELECT holder, source, claims FROM domains JOIN releases USING (domain) "
                       "WHERE domain = ? ORDER BY version DESC LIMIT 1",
                       "s", plugin->domain);
    g_autoptr(MsJson) newest = parse_column(ms_json_first(rows), "claims");
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *published = g_date_time_format(now, "%FT%TZ");
    g_autofree char *checksum = ms_seal_checksum(plugin->document);
    g_autoptr(MsJson) claims = ms_json_build(
        "{'domain':%s,'version':%d,'source':%p,'publisher':%p,'published':%s,'checksum':%s}",
        plugin->domain, (int)ms_json_get_number(newest, "version", 0) + 1,
        ms_json_get(identity, "source"), ms_json_get(identity, "publisher"), published, checksum);

    if (!rows || !check_hold(ms_json_first(rows), claims, error))
        return NULL;
    /* So an upload whose answer was lost can safely be sent again. */
    if (says_the_same(claims, newest))
        return g_steal_pointer(&newest);
    ms_release_sign(claims, &folder->key);
    return insert(folder->store, plugin, claims, error) ? g_steal_pointer(&claims) : NULL;
}

MsJson *ms_catalogue_publish(MsFolder *folder, const MsJson *identity, const GString *upload,
                             GError **error)
{
    g_autoptr(MsPlugin) plugin = read_upload(upload, error);
    if (!plugin) {
        ms_error_recast(error, MS_ERROR_USAGE, "invalid_plugin");
        return NULL;
    }
    g_autoptr(MsJson) claims =
        ms_store_begin(folder->store, error) ? add_release(folder, identity, plugin, error) : NULL;
    return ms_store_end(folder->store, claims != NULL, error) ? g_steal_pointer(&claims) : NULL;
}

char *ms_catalogue_release(MsFolder *folder, const char *domain, int version, GError **error)
{
    g_autoptr(MsJson) rows =
        ms_store_query(folder->store, error,
                       "SELECT body FROM releases WHERE domain = ? AND ? IN (0, version) "
                       "ORDER BY version DESC LIMIT 1",
                       "si", domain, version);
    if (rows && !ms_json_first(rows))
        ms_error_set(error, MS_ERROR_USAGE, "not_found", "there is no such plugin or version");
    return g_strdup(ms_json_get_string(ms_json_first(rows), "body"));
}

MsJson *ms_catalogue_list(MsFolder *folder, const char *query, const char *after, int limit,
                          GError **error)
{
    g_auto(GStrv) terms = ms_listing_terms(query);
    g_autoptr(MsJson) term_list = ms_list_to_json((const char *const *)terms);
    g_autofree char *term_text = ms_json_print(term_list, MS_JSON_COMPACT);
    g_autoptr(MsJson) rows = ms_store_query(
        folder->store, error,
        "WITH terms AS MATERIALIZED (SELECT DISTINCT value FROM json_each(?)) "
        "SELECT domain, entry FROM domains WHERE domain > ? AND NOT EXISTS "
        "(SELECT 1 FROM terms WHERE NOT instr(words, value)) ORDER BY domain LIMIT ? + 1",
        "ssi", term_text, after, limit);
    if (!rows)
        return NULL;

    MsJson *page = ms_json_build("{'plugins':[],'next':null}");
    ms_json_foreach(row, rows) {
        ms_json_append(ms_json_get(page, "plugins"), parse_column(row, "entry"));
        if (--limit == 0 && ms_json_next(row)) {
            ms_json_set(page, "next", ms_json_take(row, "domain"));
            break;
        }
    }
    return page;
}

static gboolean export_file(const char *folder, const char *name, const char *text, GError **error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return ms_file_export(path, text, strlen(text), error);
}

/* Climbs by "..", so that no link or spelling hides where `path` is. */
static gboolean is_within(const char *path, const char *folder)
{
    g_autofree char *parent = g_build_filename(path, "..", NULL);
    return ms_path_is_same(path, folder) ||
           (g_file_test(parent, G_FILE_TEST_IS_DIR) && !ms_path_is_same(parent, path) &&
            is_within(parent, folder));
}

MsJson *ms_catalogue_export(MsFolder *folder, const char *target, GError **error)
{
    if (is_within(folder->path, target)) {
        ms_error_set(error, MS_ERROR_REFUSED, "holds_key",
                     "%s holds the registry's private key, which must not be published", target);
        ms_error_set_hint(error, "Export to a folder of its own");
        return NULL;
    }
    g_autoptr(MsJson) page = ms_catalogue_list(folder, "", "", G_MAXINT, error);
    g_autofree char *releases = g_build_filename(target, "plugins", NULL);
    /* A web server under another account must be able to read it. */
    if (page && g_mkdir_with_parents(releases, 0777) != 0) {
        ms_error_set(error, MS_ERROR_FAILED, "unwritable", "cannot create %s: %s", releases,
                     g_strerror(errno));
        return NULL;
    }
    const MsJson *entries = ms_json_get(page, "plugins");
    ms_json_foreach(entry, entries) {
        const char *domain = ms_json_get_string(entry, "domain");
        g_autofree char *body = ms_catalogue_release(folder, domain, 0, error);
        if (!body || !export_file(releases, domain, body, error))
            return NULL;
    }
    /* The list comes last, so that it never names what is not there yet. */
    g_autofree char *list = ms_json_print(page, MS_JSON_COMPACT);
    if (!page || !export_file(target, "plugins.json", list, error))
        return NULL;
    return ms_json_build("{'plugins':%d}", (int)ms_json_length(entries));
}
