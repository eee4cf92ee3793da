/* The plugin files in the data folder's sites/, and how far each can be trusted. */
#pragma once

#include "plugin/plugin.h"
#include "plugin/seal.h"

typedef struct {
    char *domain;
    char *path;
    MsSealState state;
    MsJson *seal;     /* its "integrity", which is true only if the state is MS_SEAL_OK */
    char *checksum;   /* of its content as it is now; NULL if it is not JSON */
    MsPlugin *plugin; /* NULL if it is malformed, and then `problem` says how */
    GError *problem;
    /* It is as it was pulled, but from a registry that has been removed, and so is unsigned. */
    gboolean orphaned;
} MsSite;

/* Reads a domain's plugin, whatever its state; the reason "no_plugin" means that there is none.
 * A bundled one is first installed, or refreshed if the user has not changed it. */
MsSite *ms_site_load(const char *domain, GError **error);
void ms_site_free(MsSite *site);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsSite, ms_site_free)

/* The domain's file as it is. If there is none, the reason of `problem` is "not_found". */
MsSite *ms_site_inspect(const char *domain, GError **error);

/* Of MsSite: every plugin, by domain. */
GPtrArray *ms_site_load_all(GError **error);

/* The same, one at a time. `take` comes to own each. */
typedef void (*MsSiteTaker)(MsSite *site, gpointer data);
gboolean ms_site_load_each(MsSiteTaker take, gpointer data, GError **error);

/* The domains that have a plugin, sorted, without reading any. */
GStrv ms_site_domains(void);

/* Fails unless the plugin may run: it is well-formed, and its seal holds. */
gboolean ms_site_check(const MsSite *site, GError **error);

/* "OK", "UNSIGNED", "TAMPERED" or "MALFORMED". */
const char *ms_site_state_name(const MsSite *site);

/* "bundled", "local" or a registry's level; NULL unless the seal holds. */
const char *ms_site_source(const MsSite *site);

/* Writes `document` to `path`, sealed with this data folder's key. */
gboolean ms_site_write(const char *path, const char *domain, const MsJson *document,
                       const MsProvenance *from, GError **error);
