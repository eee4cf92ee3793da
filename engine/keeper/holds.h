/* A keeper's step sessions. Commands of one session take turns, and a session that none has used
 * for a while is closed. Private to keeper/. */
#pragma once

#include "keeper/held-tab.h"

typedef struct MsHolds MsHolds;

MsHolds *ms_holds_new(MsRelay *relay, MsHoldSettings settings);
void ms_holds_free(MsHolds *holds);

/* Answers a client's call, now or later. Returns FALSE if it is not one that it may make. */
gboolean ms_holds_answer(MsHolds *holds, MsClient *client, int id, const char *method,
                         const MsJson *params);

void ms_holds_release(MsHolds *holds, MsClient *client);

/* As MsRelayHandlers.overhear. */
gboolean ms_holds_overhear(MsHolds *holds, const MsRelayEvent *event);

/* Acts on all that has happened. Returns when to call again, if nothing else does. */
MsDeadline ms_holds_advance(MsHolds *holds);

guint ms_holds_count(const MsHolds *holds);

/* Whether there have been sessions, and now are none. */
gboolean ms_holds_are_over(const MsHolds *holds);
