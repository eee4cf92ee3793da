#pragma once

#include "store/profile.h"

/* "--profile NAME" as one would type it, for the commands that hints name. */
char *ms_profile_option(const MsProfile *profile);
