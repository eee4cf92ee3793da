/* One tab: which document it shows, and whether that document may be used. */
#pragma once

#include "cdp/client.h"

#define MS_FIRST_ERROR_STATUS 400

typedef struct MsPage MsPage;

/* Fails if nothing may run in the document at `url`. */
typedef gboolean (*MsPageGuard)(const char *url, gpointer data, GError **error);

/* Drives the tab `target`, which shows `url`, through its attached `session`. Borrows `cdp` and
 * `host`. */
MsPage *ms_page_new(MsCdp *cdp, const char *target, const char *session, const char *url,
                    const MsHost *host);

/* The same, for an empty tab that may never navigate. It is set up only when it must be. */
MsPage *ms_page_new_parked(MsCdp *cdp, const char *target, const char *session, const char *url,
                           const MsHost *host);

/* The same, for a session that an earlier page has set up. */
MsPage *ms_page_adopt(MsCdp *cdp, const char *target, const char *session, const char *url,
                      const MsHost *host);

/* Waits until the tab has shown that it is alive, and reports its events. */
gboolean ms_page_await_setup(MsPage *page, MsDeadline deadline, GError **error);

void ms_page_free(MsPage *page);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsPage, ms_page_free)

MsCdp *ms_page_cdp(const MsPage *page);
const char *ms_page_session(const MsPage *page);

/* These three describe the current document. Its status is 0 where HTTP did not bring it, and a
 * header that it lacks is NULL. */
const char *ms_page_url(const MsPage *page);
int ms_page_status(const MsPage *page);
const char *ms_page_header(const MsPage *page, const char *name);

/* From now on the guard is asked before every wait, script and action; the newest one first. */
void ms_page_add_guard(MsPage *page, MsPageGuard guard, gpointer data);

/* Accepts a document with this HTTP status, although it is 400 or more. */
void ms_page_allow_status(MsPage *page, int status);

/* Alerts and leave-page prompts are always accepted; this accepts confirm() and prompt() too. */
void ms_page_accept_dialogs(MsPage *page);

/* Fails if the document is an error page, has a bad status, was cut off, or the guard objects. */
gboolean ms_page_check(MsPage *page, GError **error);
