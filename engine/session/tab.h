/* Getting a tab straight from a browser, with no keeper between. Private to session/. */
#pragma once

#include "browser/placement.h"
#include "cdp/client.h"

typedef struct {
    char *target;
    char *session;
    char *context;   /* NULL for the browser's usual one */
    gboolean opened; /* by us, so it is ours to close */
} MsTab;

/* Has the tab open in a browser context of its own, which shares no connection with other tabs and
 * ends with `cdp`. Does nothing where the browser has no such thing. */
void ms_tab_set_apart(MsTab *tab, MsCdp *cdp, MsDeadline deadline);

/* Opens a blank tab and attaches to it. */
gboolean ms_tab_open(MsTab *tab, MsCdp *cdp, MsTabPlacement placement, MsDeadline deadline,
                     GError **error);

/* Attaches to the one open tab whose URL or title contains `match`; NULL matches any. */
gboolean ms_tab_borrow(MsTab *tab, MsCdp *cdp, const char *match, MsDeadline deadline,
                       GError **error);

/* Closes the tab if we opened it, even after cancellation. */
void ms_tab_close(const MsTab *tab, MsCdp *cdp);

void ms_tab_clear(MsTab *tab);
