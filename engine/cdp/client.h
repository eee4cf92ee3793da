/* A Chrome DevTools Protocol client, for one thread. Calls are queued, and go out together at the
 * next wait, so several can share a round trip. Events are delivered during waits.
 *
 * `session` is a flat session's id, or NULL for the browser itself. `params` is a literal for
 * ms_json_build (base/json.h), followed by its values. */
#pragma once

#include "base/json.h"
#include "os/stream.h"

typedef struct MsCdp MsCdp;

/* May send, but not wait. */
typedef void (*MsCdpListener)(const char *session, const char *method, const MsJson *params,
                              gpointer data);

/* Takes over the stream. `cancel` may be NULL. */
MsCdp *ms_cdp_new(MsStream *stream, MsCancel *cancel);
void ms_cdp_free(MsCdp *cdp);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsCdp, ms_cdp_free)

/* Queues a call, and returns the id to await. */
int ms_cdp_send(MsCdp *cdp, const char *session, const char *method, const char *params, ...)
    G_GNUC_PRINTF(4, 5);

/* Queues a call whose outcome does not matter. */
void ms_cdp_post(MsCdp *cdp, const char *session, const char *method, const char *params, ...)
    G_GNUC_PRINTF(4, 5);

/* Returns the call's result. The reason "protocol" means that the browser refused the call. A
 * crash, a detach or a lost connection is MS_ERROR_BROWSER, at once. */
MsJson *ms_cdp_await(MsCdp *cdp, int id, MsDeadline deadline, GError **error);

/* Sends and awaits. */
MsJson *ms_cdp_call(MsCdp *cdp, const char *session, MsDeadline deadline, GError **error,
                    const char *method, const char *params, ...) G_GNUC_PRINTF(6, 7);

/* Waits until something arrives, and delivers it. Fails as ms_cdp_await does. */
gboolean ms_cdp_pump(MsCdp *cdp, const char *session, MsDeadline deadline, GError **error);

/* For a listener: fails the wait that is under way, with the reason "interrupted". */
void ms_cdp_interrupt(MsCdp *cdp);

/* Sends what is queued, without waiting. */
void ms_cdp_flush(MsCdp *cdp);

/* Lets calls that clean up run, although the work was cancelled. */
void ms_cdp_ignore_cancel(MsCdp *cdp);

/* A listener hears the events of every session. */
void ms_cdp_listen(MsCdp *cdp, MsCdpListener listener, gpointer data);
void ms_cdp_unlisten(MsCdp *cdp, MsCdpListener listener, gpointer data);
