#include "browser/placement.h"

MsJson *ms_tab_placement_params(MsTabPlacement placement)
{
    if (placement == MS_HEADLESS_TAB)
        return ms_json_build("{'url':'about:blank','newWindow':true,'windowState':'fullscreen'}");
    return ms_json_build("{'url':'about:blank','background':%i}", placement == MS_BACKGROUND_TAB);
}
