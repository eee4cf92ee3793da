/* Hears what a page does, with its frames and workers, from their first moment on. */
#pragma once

#include "page/page.h"

typedef struct MsObserver MsObserver;

typedef enum {
    MS_OBSERVE_CONSOLE = 1 << 0,
    MS_OBSERVE_NETWORK = 1 << 1,
    MS_OBSERVE_BODIES = 1 << 2, /* the browser keeps responses, for Network.getResponseBody */
    MS_OBSERVE_ISSUES = 1 << 3,
    MS_OBSERVE_PASSWORDS = 1 << 4, /* for page/evidence/passwords.h */
} MsObserved;

/* For use before the page navigates. The listener hears nothing that happened earlier, and nothing
 * of another tab. Free the observer before the page. */
MsObserver *ms_observer_new(MsPage *page, MsObserved observed, MsCdpListener listener,
                            gpointer data, MsDeadline deadline, GError **error);
void ms_observer_free(MsObserver *observer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsObserver, ms_observer_free)
