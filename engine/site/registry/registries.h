/* The registries whose keys this data folder trusts. They are in a file and not in the store, since
 * every run of a pulled plugin looks at them. */
#pragma once

#include "base/host.h"
#include "base/json.h"

/* Every member but the first two may be NULL. */
typedef struct {
    char *url;
    char *key;
    char *authority; /* the certificates, in PEM, that stand in for the system's */
    char *token;     /* encrypted (site/registry/token.h) */
} MsRegistry;

/* A registry's address in its one spelling. It must be HTTPS, or HTTP on loopback. */
char *ms_registry_url_parse(const char *text, GError **error);

/* Of MsRegistry, in the order that they were added. */
GPtrArray *ms_registries_load(GError **error);

/* As above, but only the one at `url` unless that is NULL. To find none is "no_registry". */
GPtrArray *ms_registries_choose(const char *url, GError **error);

/* As above, and fails unless that leaves exactly one. */
GPtrArray *ms_registries_choose_one(const char *url, GError **error);

/* FALSE also if the file cannot be read. */
gboolean ms_registries_trust(const char *key);

/* Adding a registry again sets only its authority. Its address or key alone never changes. */
gboolean ms_registries_add(const MsRegistry *registry, GError **error);

gboolean ms_registries_remove(const MsRegistry *registry, GError **error);
gboolean ms_registries_set_token(const MsRegistry *registry, const char *token, GError **error);
