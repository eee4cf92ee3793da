/* A profile as a whole: its record, its folder and its browser. `error` must not be NULL. */
#pragma once

#include "base/host.h"
#include "store/profile.h"

#define MS_PORT_AUTO (-1)

/* As ms_profile_create. A port that is busy, or another profile's, is refused; MS_PORT_AUTO picks
 * the first that is neither. */
MsProfile *ms_profiles_add(const MsProfile *settings, GError **error);

/* Stops the browser, and deletes all that the profile has. */
gboolean ms_profiles_remove(const MsProfile *profile, MsCancel *cancel, GError **error);

/* What `profile info` shows. Starts nothing. */
MsJson *ms_profiles_describe(const MsProfile *profile, MsCancel *cancel);
