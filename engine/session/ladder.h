/* Which profile a command runs in. */
#pragma once

#include "base/host.h"
#include "store/profile.h"

typedef enum {
    /* The one named, or else the default; or none. */
    MS_LADDER_SHORT,
    /* Then the only one, or the one that the person picks; none only if there are none. */
    MS_LADDER_FULL,
    /* As MS_LADDER_FULL, and having none is an error. */
    MS_LADDER_REQUIRED,
} MsLadder;

/* `name` is from --profile or its variable, or NULL. `profile` is left NULL if there is none.
 * `store` gets the store, if there is one, for the caller to go on with and to close. */
gboolean ms_ladder_choose(const char *name, MsLadder ladder, const MsHost *host, MsStore **store,
                          MsProfile **profile, GError **error);
