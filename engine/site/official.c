#include "site/official.h"

#include "base/error.h"
#include "site/bundled.h"
#include "site/sign.h"
#include "store/home.h"

#define LOCK_SECONDS 30
#define LARGEST_BACKUP (256 * MS_MIB)

/* A copy outlives its registry's removal, so that adding that again cannot bring back an old one.
 */
static char *copy_path(const MsRegistry *registry, const char *domain)
{
    g_autofree char *folder = g_compute_checksum_for_string(G_CHECKSUM_SHA256, registry->key, -1);
    folder[32] = '\0';
    g_autofree char *name = g_strconcat(domain, ".json", NULL);
    return ms_home_path("pulled", folder, name, NULL);
}

static GString *read_copy(const MsRegistry *registry, const char *domain, GError **error)
{
    g_autofree char *path = copy_path(registry, domain);
    return ms_file_read(path, MS_RELEASE_MAX_SIZE, error);
}

const MsRegistry *ms_official_registry(const GPtrArray *registries, const char *domain)
{
    for (guint i = 0; i < registries->len; i++) {
        g_autofree char *path = copy_path(registries->pdata[i], domain);
        if (g_file_test(path, G_FILE_TEST_EXISTS))
            return registries->pdata[i];
    }
    return NULL;
}

MsRelease *ms_official_last_pulled(const MsRegistry *registry, const char *domain)
{
    g_autoptr(GString) text = read_copy(registry, domain, NULL);
    return text ? ms_release_read_receipt(text, domain, registry->key, NULL) : NULL;
}

static MsOfficial *official_new(MsPlugin *plugin, const char *source, const char *key, int version)
{
    MsOfficial *official = g_new(MsOfficial, 1);
    *official = (MsOfficial){plugin, {g_strdup(source), g_strdup(key), version}};
    return official;
}

void ms_official_free(MsOfficial *official)
{
    ms_plugin_free(official->plugin);
    g_free((char *)official->from.source);
    g_free((char *)official->from.registry);
    g_free(official);
}

static MsOfficial *find_pulled(const MsRegistry *registry, const char *domain, GError **error)
{
    g_autoptr(GString) text = read_copy(registry, domain, error);
    g_autoptr(MsRelease) release =
        text ? ms_release_read(text, domain, registry->key, error) : NULL;
    if (release)
        return official_new(g_steal_pointer(&release->plugin), release->source, registry->key,
                            release->version);
    g_prefix_error(error, "cannot use the copy of %s that was pulled: ", domain);
    ms_error_set_hint(error, "Run `monosurf sites pull %s --force`", domain);
    return NULL;
}

static MsOfficial *find_bundled(const char *domain, GError **error)
{
    MsJson *document = ms_bundled_document(domain);
    if (!document) {
        ms_error_set(error, MS_ERROR_USAGE, "no_official_copy",
                     "%s is not bundled, nor pulled from a registry that is still trusted", domain);
        ms_error_set_hint(error, "If a registry has it, run `monosurf sites pull %s`", domain);
        return NULL;
    }
    MsPlugin *plugin = ms_plugin_new(domain, document, error);
    return plugin ? official_new(plugin, MS_SOURCE_BUNDLED, NULL, 0) : NULL;
}

MsOfficial *ms_official_find(const char *domain, GError **error)
{
    g_autoptr(GPtrArray) registries = ms_registries_load(error);
    if (!registries)
        return NULL;
    const MsRegistry *registry = ms_official_registry(registries, domain);
    return registry ? find_pulled(registry, domain, error) : find_bundled(domain, error);
}

gboolean ms_official_would_lose(const MsSite *site, const char *checksum)
{
    const char *source = ms_site_source(site);
    gboolean untouched = site->orphaned || (source && !g_str_equal(source, MS_SOURCE_LOCAL));
    return !untouched && !ms_error_is(site->problem, "not_found") &&
           g_strcmp0(site->checksum, checksum) != 0;
}

MsLock *ms_official_lock(MsCancel *cancel, GError **error)
{
    g_autofree char *path = ms_home_path("official.lock", NULL);
    return ms_home_ensure(error)
               ? ms_lock_acquire(path, cancel, ms_deadline_in(LOCK_SECONDS), error)
               : NULL;
}

gboolean ms_official_keep(const MsRegistry *registry, const MsRelease *release, GError **error)
{
    const char *domain = release->plugin->domain;
    g_autoptr(GPtrArray) registries = ms_registries_load(error);
    g_autofree char *path = copy_path(registry, domain);
    gboolean kept = registries && ms_file_store(path, release->text, -1, error);
    for (guint i = 0; kept && i < registries->len; i++) {
        g_autofree char *other = copy_path(registries->pdata[i], domain);
        kept = g_str_equal(other, path) || ms_file_remove(other, error);
    }
    return kept;
}

/* The name holds a digest, so that one backup never takes the place of a different one. */
static char *back_up(const MsSite *site, GError **error)
{
    if (ms_error_is(site->problem, "unreadable")) {
        g_propagate_error(error, g_error_copy(site->problem));
        return NULL;
    }
    g_autoptr(GString) text = ms_file_read(site->path, LARGEST_BACKUP, error);
    if (!text)
        return NULL;
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *date = g_date_time_format(now, "%F");
    g_autofree char *digest =
        g_compute_checksum_for_data(G_CHECKSUM_SHA256, (const guchar *)text->str, text->len);
    g_autofree char *name = g_strdup_printf("%s.%s.%.12s.json", site->domain, date, digest);
    g_autofree char *path = ms_home_path("backups", name, NULL);
    return ms_file_store(path, text->str, (gssize)text->len, error) ? g_steal_pointer(&path) : NULL;
}

gboolean ms_official_install(const MsPlugin *plugin, const MsProvenance *from, char **backup,
                             GError **error)
{
    /* Read afresh: an editor takes no lock, and a person may have been long over a question. */
    g_autoptr(MsSite) site = ms_site_inspect(plugin->domain, error);
    g_autofree char *checksum = ms_seal_checksum(plugin->document);
    if (!site || (ms_official_would_lose(site, checksum) && !(*backup = back_up(site, error))))
        return FALSE;
    return ms_site_write(site->path, site->domain, plugin->document, from, error) &&
           ms_site_forget_signing(site, error);
}
