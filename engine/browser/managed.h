/* A profile's browser, from launch to end. The caller holds the profile's MS_BROWSER_LOCK. */
#pragma once

#include "os/process.h"
#include "store/profile.h"

typedef struct MsManaged MsManaged;

typedef struct {
    const char *browser; /* as for ms_browser_choose */
    gboolean allow_change;
    gboolean headed; /* even if the profile is not */
    /* Shows this page in a window, with no debugging channel. */
    const char *url;
    double timeout; /* of the command's work, which a short one does not apply to the launch */
    double launch_timeout; /* of the launch itself, or 0 */
} MsManagedOptions;

/* How long the browser may take to start. */
double ms_managed_launch_seconds(const MsManagedOptions *options);

/* Launches the browser, or takes over the one that a profile with a port still has. Unless there
 * is a URL, `stream` receives its CDP connection. Updates the pin in `profile`, and borrows it. */
MsManaged *ms_managed_start(MsProfile *profile, const MsManagedOptions *options, const MsHost *host,
                            MsStream **stream, GError **error);

/* Call once the browser has shown that it works: saves the pin and the record of the process.
 * `pid` is what the browser says that it is, which a wrapper script is not; or 0. */
gboolean ms_managed_confirm(MsManaged *managed, int pid, GError **error);

/* Replaces the error of a first call that got no answer by one that says why. */
void ms_managed_explain_failure(MsManaged *managed, GError **error);

MsProcess *ms_managed_process(const MsManaged *managed);

/* A browser that was taken over is as it was, whatever the options asked for. */
gboolean ms_managed_is_headed(const MsManaged *managed);

/* The headless shell has no session to restore. */
gboolean ms_managed_drops_session_cookies(const MsManaged *managed);

typedef enum {
    MS_END_ASKED,     /* it has been told to close, or its last window was closed */
    MS_END_INTERRUPT, /* tell it to close, by a signal */
    MS_END_LOST,      /* its connection broke unasked */
} MsEnding;

/* Waits for the browser to write its cookies out and go, kills it if it does not, and frees it.
 * Returns whether it went cleanly. */
gboolean ms_managed_end(MsManaged *managed, MsEnding ending);

/* Ends a browser that has outlived its keeper, if there is one; `found` says whether there was. */
gboolean ms_managed_end_stray(const MsProfile *profile, MsCancel *cancel, gboolean *found,
                              GError **error);
