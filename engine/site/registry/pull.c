#include "site/registry/pull.h"

#include "base/error.h"
#include "plugin/review.h"
#include "site/bundled.h"
#include "site/official.h"

/* The version of the site's file, if that is as it was pulled from there; or 0. */
static int installed_version(const MsSite *site, const MsRegistry *registry)
{
    gboolean ours = site->state == MS_SEAL_OK &&
                    g_strcmp0(ms_json_get_string(site->seal, "registry"), registry->key) == 0;
    return ours ? (int)ms_json_get_number(site->seal, "version", 0) : 0;
}

gboolean ms_pull_is_current(const MsRegistry *registry, const MsJson *entry)
{
    g_autoptr(MsSite) site = ms_site_inspect(ms_json_get_string(entry, "domain"), NULL);
    int version = site ? installed_version(site, registry) : 0;
    return version > 0 && version == ms_json_get_number(entry, "version", 0);
}

/* An old release bears a good signature for ever, so only what was seen before can expose it. */
static gboolean check_not_older(const MsRegistry *registry, const MsRelease *release,
                                const MsRelease *last, const MsSite *site, GError **error)
{
    int seen = MAX(last ? last->version : 0, installed_version(site, registry));
    const char *content = last && last->version == seen ? last->checksum : site->checksum;
    if (release->version > seen ||
        (release->version == seen && g_str_equal(release->checksum, content)))
        return TRUE;
    ms_error_set(error, MS_ERROR_REFUSED, "older_release",
                 "%s offers %sversion %d of %s, but version %d has been pulled already",
                 registry->url, release->version == seen ? "a different " : "", release->version,
                 site->domain, seen);
    return ms_hint(error, "Tell the registry's operator; nothing has been changed");
}

static MsJson *describe(const MsRegistry *registry, const MsRelease *release, const MsSite *site)
{
    MsJson *result = ms_review_replacement(site->plugin, release->plugin);
    g_autoptr(MsJson) facts = ms_json_build(
        "{'outcome':'available','version':%d,'source':%s,'publisher':%s,'checksum':%s,"
        "'registry':%s,'backup':null}",
        release->version, release->source, release->publisher, release->checksum, registry->url);
    ms_json_foreach(fact, facts)
        ms_json_set(result, ms_json_key(fact), ms_json_copy(fact));
    return result;
}

void ms_pull_append(GString *out, const MsJson *result)
{
    const char *outcome = ms_json_get_string(result, "outcome");
    const char *domain = ms_json_get_string(result, "domain");
    g_string_append_printf(out, "%s: %s, version %.0f, source %s, by %s\n", domain, outcome,
                           ms_json_get_number(result, "version", 0),
                           ms_json_get_string(result, "source"),
                           ms_json_get_string(result, "publisher"));
    if (g_str_equal(outcome, "unchanged"))
        return;
    ms_review_append(out, result);
    if (ms_json_get_string(result, "backup"))
        g_string_append_printf(out, "  your edit: %s\n", ms_json_get_string(result, "backup"));
    if (ms_json_get(result, "document")) {
        ms_review_append_document(out, ms_json_get(result, "document"));
        g_string_append_printf(out, "checksum: %s\n", ms_json_get_string(result, "checksum"));
    }
}

static gboolean may_replace(const MsSite *site, const MsRelease *release,
                            const MsPullOptions *options, GError **error)
{
    if (!ms_official_would_lose(site, release->checksum) || options->force ||
        ms_host_confirm(options->host, "%s is your own work. Replace it, and keep it as a backup?",
                        site->path))
        return TRUE;
    ms_error_set(error, MS_ERROR_REFUSED, "local_edit", "the plugin for %s has a local edit",
                 site->domain);
    return ms_hint(error, "`monosurf sites pull %s --force` replaces it and keeps a backup",
                   site->domain);
}

/* The source of the site's plugin or, if that is an edit, of what was edited. It may be NULL. */
static const char *present_source(const MsSite *site, const MsRelease *last)
{
    const char *source = ms_site_source(site);
    if (source && !g_str_equal(source, MS_SOURCE_LOCAL))
        return source;
    if (last)
        return last->source;
    g_auto(GStrv) bundled = ms_bundled_domains();
    return g_strv_contains((const char *const *)bundled, site->domain) ? MS_SOURCE_BUNDLED : NULL;
}

/* A bundled plugin ranks with those of a registry's operator. */
static gboolean outranks(const char *source, const MsRelease *release)
{
    const char *level = g_strcmp0(source, MS_SOURCE_BUNDLED) == 0 ? MS_SOURCE_OPERATOR : source;
    return ms_release_rank(level) > ms_release_rank(release->source);
}

/* Why a person must review the release, or NULL if nobody need. */
static char *find_doubt(const MsRelease *release, const MsRelease *last, const MsSite *site)
{
    /* Even with the same content, since its publisher's updates would follow unasked. */
    const char *present = present_source(site, last);
    if (outranks(present, release))
        return g_strdup_printf("a %s plugin in place of the %s one", release->source, present);

    /* Content that has been accepted once, by a pull or by signing it, needs no second review. */
    gboolean accepted =
        (last && g_str_equal(last->checksum, release->checksum)) ||
        (site->state == MS_SEAL_OK && g_str_equal(site->checksum, release->checksum));
    return g_str_equal(release->source, MS_SOURCE_DEV) && !accepted
               ? g_strdup("a dev plugin that nobody vouches for")
               : NULL;
}

static gboolean pass_review(const MsJson *result, const char *doubt, const MsPullOptions *options,
                            GError **error)
{
    const char *domain = ms_json_get_string(result, "domain");
    g_autoptr(GString) text = g_string_new(NULL);
    ms_pull_append(text, result);
    if (options->reviewed ||
        ms_host_confirm(options->host,
                        "%s\nThis is %s, and it will run inside your login.\nInstall it?",
                        text->str, doubt))
        return TRUE;
    ms_error_set(error, MS_ERROR_REFUSED, "review_needed", "%s needs a person's review: it is %s",
                 domain, doubt);
    return ms_hint(error,
                   "Pull it at a terminal; or read `monosurf sites pull %s --dry-run`, and then "
                   "give --checksum SUM",
                   domain);
}

static gboolean check_reviewed(const MsRelease *release, const char *checksum, GError **error)
{
    if (!checksum || g_ascii_strcasecmp(checksum, release->checksum) == 0)
        return TRUE;
    ms_error_set(error, MS_ERROR_REFUSED, "not_as_reviewed",
                 "the newest version of %s is not the one that was reviewed",
                 release->plugin->domain);
    return ms_hint(error, "Read `monosurf sites pull %s --dry-run`", release->plugin->domain);
}

static gboolean install(const MsRegistry *registry, const MsRelease *release, const MsSite *site,
                        MsJson *result, GError **error)
{
    gboolean current = installed_version(site, registry) == release->version;
    MsProvenance from = {release->source, registry->key, release->version};
    g_autofree char *backup = NULL;
    /* The copy comes first: after a crash in between, pulling or resetting finishes the job. */
    if (!ms_official_keep(registry, release, error) ||
        (!current && !ms_official_install(release->plugin, &from, &backup, error)))
        return FALSE;
    const char *change = ms_error_is(site->problem, "not_found") ? "installed" : "updated";
    ms_json_set(result, "outcome", ms_json_new_string(current ? "unchanged" : change));
    ms_json_set(result, "backup", ms_json_new_string(backup));
    ms_json_free(ms_json_take(result, "document"));
    return TRUE;
}

/* A bundled plugin is loaded, so that a release is compared with it even before its first use. */
static MsSite *load_installed(const char *domain, GError **error)
{
    MsSite *site = ms_site_load(domain, NULL);
    return site ? site : ms_site_inspect(domain, error);
}

MsJson *ms_pull(const MsRemote *remote, const char *domain, const MsPullOptions *options,
                GError **error)
{
    const MsRegistry *registry = remote->registry;
    g_autoptr(MsRelease) release = ms_remote_fetch(remote, domain, error);
    g_autoptr(MsLock) lock = release ? ms_official_lock(options->host->cancel, error) : NULL;
    g_autoptr(MsSite) site = lock ? load_installed(domain, error) : NULL;
    g_autoptr(MsRelease) last = ms_official_last_pulled(registry, domain);
    if (!site || !check_not_older(registry, release, last, site, error) ||
        !check_reviewed(release, options->reviewed, error))
        return NULL;

    g_autoptr(MsJson) result = describe(registry, release, site);
    g_autofree char *doubt = find_doubt(release, last, site);
    if (doubt)
        ms_json_set(result, "document", ms_json_copy(release->plugin->document));
    gboolean done = options->dry_run || (may_replace(site, release, options, error) &&
                                         (!doubt || pass_review(result, doubt, options, error)) &&
                                         install(registry, release, site, result, error));
    return done ? g_steal_pointer(&result) : NULL;
}
