/* A browser with no past and no future. It ends when its pipe closes, so it cannot outlive the
 * process that started it. */
#pragma once

#include "browser/launch.h"

typedef struct MsThrowaway MsThrowaway;

/* `choice` is as for ms_browser_choose. Of `launch`, the caller gives `pipe`, `headed` and
 * `blocks_popups`. Returns at once, with the browser still starting. */
MsThrowaway *ms_throwaway_launch(const char *choice, MsLaunch launch, GError **error);

/* Replaces the error of a first call that got no answer by one that says why. */
void ms_throwaway_explain_failure(MsThrowaway *throwaway, GError **error);

/* The folder, which only this user can open. */
const char *ms_throwaway_folder(const MsThrowaway *throwaway);

/* Kills the browser, since it has nothing to save, and removes its folder. */
void ms_throwaway_free(MsThrowaway *throwaway);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsThrowaway, ms_throwaway_free)
