/* A site's official copy: the release that was last pulled, or else the bundled plugin. A pulled
 * one is kept as its registry signed it, and verified again each time that it is read. */
#pragma once

#include "os/lock.h"
#include "plugin/release.h"
#include "site/registry/registries.h"
#include "site/site.h"

typedef struct {
    MsPlugin *plugin;
    MsProvenance from; /* its strings belong to this */
} MsOfficial;

/* Only a registry that is still trusted counts. To have none is "no_official_copy". */
MsOfficial *ms_official_find(const char *domain, GError **error);
void ms_official_free(MsOfficial *official);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsOfficial, ms_official_free)

/* The first of `registries` that the domain has been pulled from, or NULL. */
const MsRegistry *ms_official_registry(const GPtrArray *registries, const char *domain);

/* The release last pulled from there, as a receipt; NULL if there is none that is sound. */
MsRelease *ms_official_last_pulled(const MsRegistry *registry, const char *domain);

/* Whether the site's file holds work of the user's that a plugin with `checksum` would wipe out. */
gboolean ms_official_would_lose(const MsSite *site, const char *checksum);

/* Must be held from reading what is installed until the functions below have replaced it. */
MsLock *ms_official_lock(MsCancel *cancel, GError **error);

/* Makes `release` the official copy, and `registry` the one that its domain is pulled from. */
gboolean ms_official_keep(const MsRegistry *registry, const MsRelease *release, GError **error);

/* Writes the site's file. What that would lose is first copied to a path left in `backup`. */
gboolean ms_official_install(const MsPlugin *plugin, const MsProvenance *from, char **backup,
                             GError **error);
