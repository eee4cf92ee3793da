/* A step session: the tabs that a keeper holds under one name, for one client at a time. Private to
 * keeper/. */
#pragma once

#include "keeper/held-tab.h"

typedef struct {
    MsRelay *relay;
    MsHoldSettings settings;
    char *name;
    GPtrArray *tabs; /* the current one last */
    int last_number;
    int next_ref;
    MsJson *passwords; /* that steps have entered, for later ones to mask */
    gboolean insecure;
    MsClient *client;
    int awaited_call; /* the client's, to answer once the current tab is ready */
    gboolean downloading;
    double idle_seconds;
    MsDeadline expiry;
} MsHold;

MsHold *ms_hold_new(MsRelay *relay, const char *name, MsHoldSettings settings);

/* Closes its tabs too. */
void ms_hold_free(MsHold *hold);

/* Answers a call of the hold's client. Returns FALSE if the method is none of a hold's. */
gboolean ms_hold_answer(MsHold *hold, int id, const char *method, const MsJson *params);

/* Takes a Target.* event of the browser's own. */
void ms_hold_handle_event(MsHold *hold, const char *method, const MsJson *params);

/* Whether the event is about a download that the client may be waiting for. */
gboolean ms_hold_wants_download_event(const MsHold *hold, const char *method, const MsJson *params);

/* Drops the tabs that have ended, and tells the client of those that have become ready. */
void ms_hold_advance(MsHold *hold);

void ms_hold_take_back(MsHold *hold);
