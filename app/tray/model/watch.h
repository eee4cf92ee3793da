/* Keeps the state current with no polling. The system says when the store or a plugin is written
 * and when a browser ends, whichever process did it; one timer waits for the next expiry. */
#pragma once

#include "base/json.h"

/* Also loads the state for the first time. */
gboolean ms_watch_start(GError **error);

/* Of an armed bridge in MS_TOPIC_BRIDGE, as of now; -1 if it has no end. */
int ms_watch_seconds_left(const MsJson *bridge);
