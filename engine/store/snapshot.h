/* Snapshots: for each profile and site, at most one encrypted copy of its cookies. */
#pragma once

#include "cookie/scope.h"
#include "store/profile.h"

typedef enum {
    MS_SNAPSHOT_WAITING,    /* has not been in the profile's browser yet */
    MS_SNAPSHOT_APPLIED,    /* went into the browser, or came from it */
    MS_SNAPSHOT_SIGNED_OUT, /* the browser has since lost the login, and not by a crash */
} MsSnapshotState;

/* What is known without the key. */
typedef struct {
    gint64 id;      /* a snapshot that replaces it has another */
    MsScope *scope; /* as it was at the save */
    MsSnapshotState state;
    gboolean crashed; /* whether the browser has crashed since the state was set */
} MsSnapshot;

void ms_snapshot_free(MsSnapshot *snapshot);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsSnapshot, ms_snapshot_free)

/* Sets `snapshot`, to NULL if there is none. */
gboolean ms_snapshot_find(MsStore *store, const MsProfile *profile, const char *domain,
                          MsSnapshot **snapshot, GError **error);

/* For when one is needed and there is none: MS_ERROR_LOGIN, "no_snapshot". */
gboolean ms_snapshot_fail_absent(const MsProfile *profile, const char *domain, GError **error);

/* Decrypts a snapshot's cookies. */
GPtrArray *ms_snapshot_open(MsStore *store, const MsProfile *profile, const MsSnapshot *snapshot,
                            GError **error);

/* Replaces the site's snapshot. Call it in a transaction. */
gboolean ms_snapshot_save(MsStore *store, const MsProfile *profile, const MsScope *scope,
                          const GPtrArray *cookies, const char *source, MsSnapshotState state,
                          GError **error);

/* Does nothing if the snapshot has been replaced meanwhile. */
gboolean ms_snapshot_set_state(MsStore *store, const MsSnapshot *snapshot, MsSnapshotState state,
                               GError **error);

/* Logs it too, so call it in a transaction. `existed` may be NULL. */
gboolean ms_snapshot_delete(MsStore *store, const MsProfile *profile, const char *domain,
                            gboolean *existed, GError **error);

/* [{profile, domain, cookies, state, source, saved, age_seconds, expires, origins}], where the
 * state may also be "expired". A NULL `profile` matches all. */
MsJson *ms_snapshot_list(MsStore *store, const MsProfile *profile, GError **error);
