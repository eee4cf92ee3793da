/* Starting, reaching and stopping a profile's keeper. `error` must not be NULL. */
#pragma once

#include "browser/managed.h"
#include "cdp/client.h"
#include "os/lock.h"
#include "os/socket.h"

/* Connects to the keeper, which is first started if need be, or restarted if it cannot do what
 * `options` ask. `status` receives its answer to Keeper.status. Calls with no session go to the
 * profile's browser. */
MsCdp *ms_keeper_connect(const MsProfile *profile, const MsManagedOptions *options,
                         const MsHost *host, MsJson **status, GError **error);

/* A connection to the keeper if it runs, or NULL. Starts nothing, and asks nothing. */
MsCdp *ms_keeper_dial(const MsProfile *profile, MsCancel *cancel);

/* The answer to Keeper.status, or NULL if no keeper answers. Starts nothing. */
MsJson *ms_keeper_status(const MsProfile *profile, MsCancel *cancel);

/* For a new keeper: takes the profile's MS_BROWSER_LOCK, and its socket. Succeeds with neither if
 * a keeper is there already, as when the command that started that one was killed at once. */
gboolean ms_keeper_claim(const MsProfile *profile, MsCancel *cancel, MsLock **lock,
                         MsListener **listener, GError **error);

/* Stops the profile's browser, with its cookies written out, and returns the profile's
 * MS_BROWSER_LOCK, so that it stays stopped until that is released. `was_running` may be NULL. */
MsLock *ms_keeper_stop(const MsProfile *profile, MsCancel *cancel, gboolean *was_running,
                       GError **error);

/* While this is held, other commands in the profile fail at once, and say that a person is signing
 * in. Take it before ms_keeper_stop. */
MsLock *ms_keeper_hold_for_sign_in(const MsProfile *profile, GError **error);

/* Fails as those commands do. */
gboolean ms_keeper_check_no_sign_in(const MsProfile *profile, GError **error);
