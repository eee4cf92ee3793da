/* A tab that one session leaves to the next on the same origin. That saves parking or closing it,
 * which costs the browser as much as loading a page. A spare belongs to one thread, and is only for
 * commands that change none of a tab's settings. */
#pragma once

#include "page/page.h"
#include "session/tab.h"

MsSpare *ms_spare_new(void);
void ms_spare_free(MsSpare *spare);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsSpare, ms_spare_free)

/* Lets go of the tab, if it holds one. */
void ms_spare_drop(MsSpare *spare);

/* For a session that will open `url` in the browser that `browser` stands for. Returns the page,
 * with no trace of its last use, and hands over its connection and `tab`; or returns NULL. */
MsPage *ms_spare_take(MsSpare *spare, const char *browser, const char *url, const MsHost *host,
                      MsTab *tab);

/* At the end of that session. Takes over the page, its connection and `tab`. */
void ms_spare_keep(MsSpare *spare, MsPage *page, MsTab *tab);
