/* The keeper's tabs. Each is lent to one client at a time, and is then made clean or closed. Tabs
 * that a person opened, or took over, are never touched. Private to keeper/. */
#pragma once

#include "browser/placement.h"
#include "keeper/relay.h"

typedef struct MsPool MsPool;

/* The events that ms_pool_handle_event needs. */
extern const char *const ms_pool_events[];

/* With `warm`, it opens the first tab before anybody asks. */
MsPool *ms_pool_new(MsRelay *relay, MsTabPlacement placement, gboolean warm);
void ms_pool_free(MsPool *pool);

/* Answers the client's call `id` with a tab: if it can, one that is warm for `origin`. */
void ms_pool_lease(MsPool *pool, MsClient *client, int id, const char *origin);

/* Takes back the tabs of a client that has left. */
void ms_pool_release(MsPool *pool, MsClient *client);

void ms_pool_handle_event(MsPool *pool, const char *session, const char *method,
                          const MsJson *params);

/* Acts on all that has happened: closes spoiled tabs, and lends the idle ones to those who wait.
 * Returns when to call again, if nothing else happens. */
MsDeadline ms_pool_advance(MsPool *pool);

guint ms_pool_count_tabs(const MsPool *pool);

/* Whether the browser has tabs that are not the pool's. */
gboolean ms_pool_is_shared(const MsPool *pool);

/* Whether the browser has had tabs, and now has none: its last window was closed. */
gboolean ms_pool_is_deserted(const MsPool *pool);
