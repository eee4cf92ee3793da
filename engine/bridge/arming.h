/* A bridge lets the native host store a Sync in one profile. It is armed only while the command
 * that armed it is alive and listening, so that no way of ending leaves one open. */
#pragma once

#include "cookie/scope.h"
#include "os/cancel.h"
#include "store/profile.h"

typedef struct MsBridge MsBridge;

/* Arms a bridge for one Sync within `seconds`, or with 0, for any number until it is freed. A NULL
 * `domain` takes any site. `store` must outlive it. */
MsBridge *ms_bridge_arm(MsStore *store, const MsProfile *profile, const char *domain,
                        double seconds, GError **error);

/* Disarms it. */
void ms_bridge_free(MsBridge *bridge);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsBridge, ms_bridge_free)

/* Waits for the next Sync, and returns what ms_import did. One that brought no login is
 * MS_ERROR_LOGIN. The reason "disarmed" means that another command ended the bridge. */
MsJson *ms_bridge_await(MsBridge *bridge, MsCancel *cancel, GError **error);

/* The armed bridges, newest first, as [{id, profile, domain, seconds_left}]. `seconds_left` is null
 * for one that stays armed. */
MsJson *ms_bridge_list(MsStore *store, GError **error);

/* Stores a Sync through the bridge `id`, if that is still armed, and tells its command. Returns
 * what ms_import does. */
MsJson *ms_bridge_deliver(MsStore *store, gint64 id, const MsScope *scope, GPtrArray *cookies,
                          GError **error);

/* Ends the bridges of `profile` that name `domain`; NULL matches all. Follow it with a wake. */
gboolean ms_bridge_disarm(MsStore *store, const MsProfile *profile, const char *domain,
                          GError **error);

/* Makes every waiting command look at the store again, once a change is committed. */
void ms_bridge_wake_all(void);
