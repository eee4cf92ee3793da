/* A one-way switch that ends every wait of the work that it was given to. */
#pragma once

#include "base/deadline.h"
#include "base/host.h"

MsCancel *ms_cancel_new(void);
void ms_cancel_free(MsCancel *cancel);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsCancel, ms_cancel_free)

/* Safe from any thread, and from a signal handler. */
void ms_cancel_trigger(MsCancel *cancel);

/* FALSE, with the reason "cancelled", once triggered. `cancel` may be NULL, here and below. */
gboolean ms_cancel_check(MsCancel *cancel, GError **error);

/* Becomes ready once triggered. */
GPollFD ms_cancel_source(MsCancel *cancel);

/* The one way to wait: returns once any of `sources` is ready, and sets their `revents`. Fails on
 * cancellation, or at the deadline with MS_ERROR_TIMEOUT. */
gboolean ms_wait(GPollFD *sources, guint count, MsCancel *cancel, MsDeadline deadline,
                 GError **error);
