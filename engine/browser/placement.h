/* Where a new tab goes. */
#pragma once

#include "base/json.h"

typedef enum {
    MS_FOREGROUND_TAB,
    /* Leaves the keyboard where it is. */
    MS_BACKGROUND_TAB,
    /* Fills a window of its own, so it is always drawn, and no toolbar is. */
    MS_HEADLESS_TAB,
} MsTabPlacement;

/* The parameters of Target.createTarget for a blank tab. */
MsJson *ms_tab_placement_params(MsTabPlacement placement);
