/* The requests that a registry answers. Nothing that it says is believed unless its key signed it,
 * and its list is not signed. */
#pragma once

#include "plugin/release.h"
#include "site/registry/http.h"
#include "site/registry/registries.h"

#define MS_REMOTE_SECONDS 30

typedef struct {
    MsHttp *http;
    const MsRegistry *registry;
    double timeout; /* for each function below, in seconds */
} MsRemote;

/* The entries (plugin/listing.h) that match `query`, each with a sound "domain". */
MsJson *ms_remote_list(const MsRemote *remote, const char *query, GError **error);

/* The matching entries of every registry, each with its "registry". `limit` may be 0. */
MsJson *ms_remote_search(const char *query, guint limit, MsCancel *cancel, GError **error);

/* The newest release, verified. The reason "not_published" means that there is none. */
MsRelease *ms_remote_fetch(const MsRemote *remote, const char *domain, GError **error);

/* Returns the registry's signed receipt for this very content. If the plugin went out and neither
 * that nor a refusal came back, the error is MS_ERROR_UNPROVEN. */
MsRelease *ms_remote_publish(const MsRemote *remote, const MsPlugin *plugin, GError **error);
