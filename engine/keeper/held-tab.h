/* One tab of a step session. It keeps what the next command must hear to know the tab's state.
 * Private to keeper/. */
#pragma once

#include "browser/placement.h"
#include "keeper/relay.h"

typedef struct {
    gboolean shared; /* a person or another tool may use the browser too */
    MsTabPlacement placement;
} MsHoldSettings;

typedef enum {
    MS_HELD_TAB_OPENING,
    MS_HELD_TAB_READY,
    MS_HELD_TAB_ENDED,
} MsHeldTabState;

/* The latest event of each of these kinds says all about the document. */
typedef enum {
    MS_FACT_DOCUMENT,
    MS_FACT_URL,
    MS_FACT_PAGE_CONTEXT,
    MS_FACT_HELPER_CONTEXT,
    MS_FACT_DIALOG,
    MS_FACTS,
} MsFact;

typedef struct {
    MsRelay *relay;
    MsHoldSettings settings;
    MsHeldTabState state;
    int number;
    gboolean announced;
    gboolean focused;
    char *target;
    char *session;
    MsClient *client;   /* who hears its events now */
    GHashTable *frames; /* session → the id of a frame that has a process of its own */
    char *facts[MS_FACTS];
    GQueue alerts; /* events that no client has heard */
    GQueue traffic;
    gsize traffic_size;
} MsHeldTab;

/* Attaches to the pop-up `target`, or with NULL opens a new tab. */
MsHeldTab *ms_held_tab_new(MsRelay *relay, const char *target, MsHoldSettings settings);

/* Closes it too. */
void ms_held_tab_free(MsHeldTab *tab);

/* Tells the client the tab's state in events, and lets it hear the later ones. */
void ms_held_tab_lend(MsHeldTab *tab, MsClient *client);

void ms_held_tab_take_back(MsHeldTab *tab);

void ms_held_tab_recall_traffic(const MsHeldTab *tab, MsClient *client);

/* Sets in `sessions`, under its id, the session of each frame that has a process of its own. */
void ms_held_tab_list_frames(const MsHeldTab *tab, MsJson *sessions);

/* Whether it is the tab's own, or that of one of its frames. */
gboolean ms_held_tab_has_session(const MsHeldTab *tab, const char *session);

/* Takes any event. Returns TRUE if it has dealt with it, so that no client should. */
gboolean ms_held_tab_overhear(MsHeldTab *tab, const MsRelayEvent *event);
