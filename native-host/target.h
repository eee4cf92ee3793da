/* Where a Sync on some page would go. */
#pragma once

#include "cookie/scope.h"
#include "store/store.h"

typedef struct {
    MsStore *store;
    gint64 bridge;
    MsScope *scope;
    MsJson *description; /* the protocol's "target" */
} MsTarget;

/* Prefers a bridge that names the page's site to one that takes any, and then the newest. With
 * none, the reason is "not_armed" or "wrong_site". */
MsTarget *ms_target_find(const char *host, GError **error);

void ms_target_free(MsTarget *target);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsTarget, ms_target_free)
