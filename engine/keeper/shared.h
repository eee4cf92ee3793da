/* One throwaway browser for all the commands of a process, from any thread. Its keeper is a thread,
 * so the browser dies with the process. The commands share its cookies. */
#pragma once

#include "browser/managed.h"
#include "cdp/client.h"

/* Launches nothing yet. */
MsSharedBrowser *ms_shared_browser_new(void);
void ms_shared_browser_free(MsSharedBrowser *shared);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsSharedBrowser, ms_shared_browser_free)

/* A connection that speaks keeper/protocol.h. The browser is launched by the first caller's
 * `options`, and again if it has crashed. `error` must not be NULL. */
MsCdp *ms_shared_browser_connect(MsSharedBrowser *shared, const MsManagedOptions *options,
                                 const MsHost *host, GError **error);
