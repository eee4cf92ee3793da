/* The process behind a running profile. It holds the browser's only connection, and lends tabs to
 * commands through a socket that only this user can open. */
#pragma once

#include "browser/managed.h"

/* Starts the profile's browser, tells the parent process how that went, and serves until it is
 * stopped, cancelled or idle, or the browser ends. `error` must not be NULL. */
gboolean ms_keeper_run(MsProfile *profile, const MsManagedOptions *options, const MsHost *host,
                       GError **error);
