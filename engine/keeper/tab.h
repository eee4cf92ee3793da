/* One tab of the pool, and the steps that open it and make it clean. Private to keeper/. */
#pragma once

#include "browser/placement.h"
#include "keeper/relay.h"

typedef enum {
    MS_POOL_TAB_OPENING,
    MS_POOL_TAB_IDLE,
    MS_POOL_TAB_LENT,
    MS_POOL_TAB_CLEANING,
    MS_POOL_TAB_SPOILED, /* to be closed */
    MS_POOL_TAB_LOST,    /* closed, or a person's now; to be forgotten */
} MsPoolTabState;

typedef struct {
    MsRelay *relay;
    MsPoolTabState state;
    char *target;
    char *session;
    MsClient *client;
    char *asked_origin; /* what its last client asked for, which may redirect to `origin` */
    char *origin;       /* where it is, or is parked; NULL if it is blank */
    /* It has held a second origin or opened a pop-up, so it has state that cannot be reached. */
    gboolean beyond_cleaning;
    gboolean in_window;
    guint documents; /* since it was lent */
    guint uses;
    GPtrArray *popups; /* their targets */
    MsDeadline clean_by;
    MsDeadline renew_at; /* when its parked document, which has been used, is replaced; or 0 */
} MsPoolTab;

MsPoolTab *ms_pool_tab_open(MsRelay *relay, MsTabPlacement placement);

/* Closes a spoiled tab, and leaves any other open. */
void ms_pool_tab_free(MsPoolTab *tab);

/* Answers the client's call `id` with an idle tab. */
void ms_pool_tab_lend(MsPoolTab *tab, MsClient *client, int id, const char *origin);

/* Starts on making a lent tab clean, which ends with it idle or spoiled. */
void ms_pool_tab_take_back(MsPoolTab *tab);

/* Does what is due, and returns when more will be. */
MsDeadline ms_pool_tab_advance(MsPoolTab *tab);

/* Takes an event of the tab's session. */
void ms_pool_tab_handle_event(MsPoolTab *tab, const char *method, const MsJson *params);
