/* One command's turn in a step session, whose tabs a keeper holds between commands. With no profile
 * the session has a throwaway browser to itself. `error` must not be NULL. */
#pragma once

#include "page/step/step.h"
#include "session/session.h"

typedef struct MsHeld MsHeld;

typedef struct {
    const char *name;
    /* With a `url`, the session begins if need be. It is not opened yet. */
    MsSessionOptions session;
    gboolean new_tab;
    int tab;       /* becomes the current one, unless it is 0 */
    double expire; /* seconds without a step that end the session, unless it is 0 */
} MsHeldOptions;

/* Waits for the session's other commands. The reason "no_session" means that it has no tab. */
MsHeld *ms_held_open(const MsHeldOptions *options, const MsHost *host, GError **error);

/* Ends the turn, and leaves the tabs as they are. */
void ms_held_free(MsHeld *held);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsHeld, ms_held_free)

/* The current tab. */
MsStep *ms_held_step(MsHeld *held);

/* [{tab, current, title, url}]. A confined agent sees only the origin of a page without a grant. */
MsJson *ms_held_tabs(MsHeld *held, GError **error);

/* The tab that was used before it becomes the current one. */
gboolean ms_held_close_tab(MsHeld *held, GError **error);

/* Closes every tab, and a throwaway browser with them. */
gboolean ms_held_end(MsHeld *held, GError **error);

/* Whether a person or another tool may use the browser too. */
gboolean ms_held_is_shared(const MsHeld *held);

/* A private folder in which a download can arrive. */
char *ms_held_download_folder(const MsHeld *held);
