/* Installing a plugin from a registry. */
#pragma once

#include "site/registry/remote.h"

typedef struct {
    const MsHost *host;
    gboolean force;       /* a local edit may be replaced without a question */
    gboolean dry_run;     /* nothing is asked or written */
    const char *reviewed; /* the checksum of a release that a person has read, or NULL */
} MsPullOptions;

/* Verifies the newest release, and only then writes. Returns its review (plugin/review.h) with
 * {outcome, version, source, publisher, checksum, registry, backup}; the outcome is "installed",
 * "updated", "unchanged" or, in a dry run, "available". Beside those of site/registry/remote.h, the
 * reason of an error may be "older_release", "local_edit", "review_needed" or "not_as_reviewed". */
MsJson *ms_pull(const MsRemote *remote, const char *domain, const MsPullOptions *options,
                GError **error);

/* Whether the version that an entry of the registry's list names is installed, and untouched. */
gboolean ms_pull_is_current(const MsRegistry *registry, const MsJson *entry);

/* Appends what ms_pull returned, for people. */
void ms_pull_append(GString *out, const MsJson *result);
