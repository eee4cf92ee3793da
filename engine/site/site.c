#include "site/site.h"

#include "base/error.h"
#include "base/text.h"
#include "base/url.h"
#include "site/bundled.h"
#include "site/registry/registries.h"
#include "store/home.h"
#include "store/signing-key.h"

#define EXTENSION ".json"

void ms_site_free(MsSite *site)
{
    g_free(site->domain);
    g_free(site->path);
    ms_json_free(site->seal);
    g_free(site->checksum);
    g_clear_pointer(&site->plugin, ms_plugin_free);
    g_clear_error(&site->problem);
    g_free(site);
}

static char *domain_of_file(const char *name)
{
    g_autofree char *lower = g_ascii_strdown(name, -1);
    if (!g_str_has_suffix(lower, EXTENSION))
        return NULL;
    lower[strlen(lower) - strlen(EXTENSION)] = '\0';
    g_autofree char *host = ms_host_normalise(lower);
    return host ? g_strdup(ms_host_to_domain(host)) : NULL;
}

/* The file may also be named with capitals or "www.". If there is none, where it would go. */
static char *find_file(const char *domain)
{
    g_autofree char *folder = ms_home_path("sites", NULL);
    g_autofree char *usual = g_strconcat(folder, G_DIR_SEPARATOR_S, domain, EXTENSION, NULL);
    g_auto(GStrv) names = g_file_test(usual, G_FILE_TEST_EXISTS) ? NULL : ms_folder_list(folder);
    for (char **name = names; name && *name; name++) {
        g_autofree char *named_for = domain_of_file(*name);
        if (g_strcmp0(named_for, domain) == 0)
            return g_build_filename(folder, *name, NULL);
    }
    return g_steal_pointer(&usual);
}

GStrv ms_site_domains(void)
{
    g_autoptr(GPtrArray) domains = g_ptr_array_new_with_free_func(g_free);
    g_auto(GStrv) bundled = ms_bundled_domains();
    for (char **domain = bundled; *domain; domain++)
        g_ptr_array_add(domains, g_strdup(*domain));
    g_autofree char *folder = ms_home_path("sites", NULL);
    g_auto(GStrv) names = ms_folder_list(folder);
    for (char **name = names; *name; name++)
        g_ptr_array_add(domains, domain_of_file(*name));
    g_ptr_array_sort(domains, ms_text_compare_indirect);

    g_autoptr(GStrvBuilder) distinct = g_strv_builder_new();
    for (guint i = 0; i < domains->len; i++)
        if (g_strcmp0(domains->pdata[i], i > 0 ? domains->pdata[i - 1] : NULL) != 0)
            g_strv_builder_add(distinct, domains->pdata[i]);
    return g_strv_builder_end(distinct);
}

static void judge_seal(MsSite *site, const MsSigningKey *key)
{
    MsSealState state = ms_seal_verify(site->seal, site->domain, site->checksum, key);
    const char *registry = ms_json_get_string(site->seal, "registry");
    site->orphaned = state == MS_SEAL_OK && registry && !ms_registries_trust(registry);
    site->state = site->orphaned ? MS_SEAL_UNSIGNED : state;
}

static MsSite *read_site(const char *domain, const MsSigningKey *key)
{
    MsSite *site = g_new0(MsSite, 1);
    site->domain = g_strdup(domain);
    site->path = find_file(domain);
    site->state = MS_SEAL_UNSIGNED;

    /* Reading a pipe would hold up every command that lists the sites. */
    if (!g_file_test(site->path, G_FILE_TEST_IS_REGULAR) &&
        g_file_test(site->path, G_FILE_TEST_EXISTS)) {
        ms_error_set(&site->problem, MS_ERROR_FAILED, "unreadable", "%s is not a file", site->path);
        return site;
    }
    g_autoptr(GString) text = ms_file_read(site->path, MS_PLUGIN_MAX_SIZE, &site->problem);
    if (!text)
        return site;
    MsJson *document = ms_json_parse(text->str, (gssize)text->len, MS_JSON_STRICT, &site->problem);
    if (document) {
        site->seal = ms_seal_take(document);
        site->checksum = ms_seal_checksum(document);
        judge_seal(site, key);
        site->plugin = ms_plugin_new(domain, document, &site->problem);
    }
    g_prefix_error(&site->problem, "%s: ", site->path);
    if (site->problem && !ms_error_get_hint(site->problem))
        ms_error_set_hint(&site->problem, "Fix the file, then run `monosurf sites sign %s`",
                          domain);
    return site;
}

gboolean ms_site_write(const char *path, const char *domain, const MsJson *document,
                       const MsProvenance *from, GError **error)
{
    g_autoptr(MsSigningKey) key = ms_signing_key_load(error);
    if (!key)
        return FALSE;
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *date = g_date_time_format(now, "%F");
    g_autofree char *checksum = ms_seal_checksum(document);
    g_autoptr(MsJson) sealed = ms_json_copy(document);
    ms_json_set(sealed, "integrity", ms_seal_new(domain, checksum, from, date, key));

    g_autoptr(GString) text = g_string_new(NULL);
    ms_json_write(text, sealed, MS_JSON_PRETTY);
    if (text->len >= MS_PLUGIN_MAX_SIZE)
        ms_json_write(g_string_truncate(text, 0), sealed, MS_JSON_COMPACT);
    if (g_string_append_c(text, '\n')->len > MS_PLUGIN_MAX_SIZE)
        return ms_fail(error, MS_ERROR_FAILED, "too_large",
                       "with its seal, %s would be larger than the limit of 4 MiB", path);
    return ms_file_store(path, text->str, (gssize)text->len, error);
}

/* The copy to install, if the file is missing or is an untouched copy that is out of date. */
static MsJson *bundled_replacement(const MsSite *site)
{
    if (ms_error_is(site->problem, "not_found"))
        return ms_bundled_document(site->domain);
    if (g_strcmp0(ms_json_get_string(site->seal, "source"), MS_SOURCE_BUNDLED) != 0)
        return NULL;
    g_autoptr(MsJson) bundled = ms_bundled_document(site->domain);
    g_autofree char *checksum = bundled ? ms_seal_checksum(bundled) : NULL;
    gboolean current = g_strcmp0(checksum, site->checksum) == 0;
    /* The second case is a copy of ours that another data folder's key has sealed. */
    gboolean replace = current
                           ? site->state == MS_SEAL_UNSIGNED && ms_json_get(site->seal, "signature")
                           : site->state == MS_SEAL_OK;
    return replace ? g_steal_pointer(&bundled) : NULL;
}

static MsSite *load(const char *domain, const MsSigningKey *key, GError **error)
{
    g_autoptr(MsSite) site = read_site(domain, key);
    g_autoptr(MsJson) bundled = bundled_replacement(site);
    if (!bundled)
        return g_steal_pointer(&site);
    return ms_site_write(site->path, domain, bundled, &(MsProvenance){MS_SOURCE_BUNDLED}, error)
               ? read_site(domain, key)
               : NULL;
}

MsSite *ms_site_load(const char *domain, GError **error)
{
    g_autoptr(MsSigningKey) key = ms_signing_key_load(error);
    g_autoptr(MsSite) site = key ? load(domain, key, error) : NULL;
    if (!site || !ms_error_is(site->problem, "not_found"))
        return g_steal_pointer(&site);

    g_auto(GStrv) domains = ms_site_domains();
    const char *nearest = ms_text_nearest(domain, (const char *const *)domains);
    ms_error_set(error, MS_ERROR_USAGE, "no_plugin", "there is no plugin for %s", domain);
    if (nearest)
        ms_error_set_hint(error, "Did you mean %s? `monosurf sites` lists them all", nearest);
    else
        ms_error_set_hint(error, "See `monosurf sites`, or read it with `monosurf browse %s`",
                          domain);
    return NULL;
}

MsSite *ms_site_inspect(const char *domain, GError **error)
{
    g_autoptr(MsSigningKey) key = ms_signing_key_load(error);
    return key ? read_site(domain, key) : NULL;
}

gboolean ms_site_load_each(MsSiteTaker take, gpointer data, GError **error)
{
    g_autoptr(MsSigningKey) key = ms_signing_key_load(error);
    if (!key)
        return FALSE;
    g_auto(GStrv) domains = ms_site_domains();
    for (char **domain = domains; *domain; domain++) {
        MsSite *site = load(*domain, key, error);
        if (!site)
            return FALSE;
        take(site, data);
    }
    return TRUE;
}

static void collect(MsSite *site, gpointer sites)
{
    g_ptr_array_add(sites, site);
}

GPtrArray *ms_site_load_all(GError **error)
{
    g_autoptr(GPtrArray) sites = g_ptr_array_new_with_free_func((GDestroyNotify)ms_site_free);
    return ms_site_load_each(collect, sites, error) ? g_steal_pointer(&sites) : NULL;
}

gboolean ms_site_check(const MsSite *site, GError **error)
{
    if (site->state == MS_SEAL_TAMPERED) {
        ms_error_set(error, MS_ERROR_REFUSED, "tampered",
                     "the plugin for %s is TAMPERED: it has changed since it was signed",
                     site->domain);
    } else if (site->problem) {
        g_propagate_error(error, g_error_copy(site->problem));
        return FALSE;
    } else if (site->state == MS_SEAL_UNSIGNED) {
        ms_error_set(error, MS_ERROR_REFUSED, "unsigned", "the plugin for %s is UNSIGNED%s",
                     site->domain, site->orphaned ? ": its registry is no longer trusted" : "");
    } else {
        return TRUE;
    }
    return ms_hint(error, "Review %s, then run `monosurf sites sign %s`", site->path, site->domain);
}

const char *ms_site_state_name(const MsSite *site)
{
    if (site->state == MS_SEAL_TAMPERED)
        return "TAMPERED";
    return site->problem ? "MALFORMED" : site->state == MS_SEAL_OK ? "OK" : "UNSIGNED";
}

const char *ms_site_source(const MsSite *site)
{
    return site->state == MS_SEAL_OK ? ms_json_get_string(site->seal, "source") : NULL;
}
