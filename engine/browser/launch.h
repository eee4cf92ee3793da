/* Starting a browser. */
#pragma once

#include "browser/discovery.h"
#include "os/process.h"

/* A launch may take this long, however short the command's own timeout. */
#define MS_LAUNCH_SECONDS 10.0

/* A flag that means nothing to a browser, and tells ours from one that somebody else started. */
#define MS_LAUNCH_MARK "--launched-by-monosurf"

typedef struct {
    const MsBrowser *browser;
    const char *data_folder;
    const char *log_path;
    gboolean headed;
    /* Nothing in the data folder outlives the browser. */
    gboolean throwaway;
    /* For the headless shell, which has no pop-up blocker, where no keeper would close them. */
    gboolean blocks_popups;
    /* Chromium's --password-store, which decides the key that cookies are encrypted with. */
    const char *cookie_store;
    /* At most one of these three. With a URL the browser shows it, and cannot be debugged. */
    MsStream **pipe;
    int port;
    const char *url;
} MsLaunch;

MsProcess *ms_browser_launch(const MsLaunch *launch, GError **error);

/* Fails if no window could be shown. */
gboolean ms_browser_check_display(GError **error);

/* Replaces the error of a browser that never answered by one that says why, from its log. */
void ms_browser_explain_failure(const MsLaunch *launch, MsProcess *process, GError **error);
