/* The folder in which a profile's browser keeps its data, and who is using it. */
#pragma once

#include "os/process.h"
#include "store/profile.h"

/* The lock, in the profile's folder, that whoever runs its browser holds. */
#define MS_BROWSER_LOCK "browser.lock"

char *ms_data_folder_path(const MsProfile *profile);

/* Remembers which process the browser is; 0 forgets it. */
void ms_data_folder_record(const MsProfile *profile, int pid);

/* The browser that we last started there, if it still runs. A stale record is removed.
 * One that is still starting is given `patience` seconds. */
MsProcess *ms_data_folder_find_browser(const MsProfile *profile, double patience);

/* Fails if a browser has the folder open, here or on another machine. */
gboolean ms_data_folder_check_unused(const MsProfile *profile, GError **error);

/* Readies an unused folder for a launch. */
gboolean ms_data_folder_prepare(const MsProfile *profile, GError **error);
