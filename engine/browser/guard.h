/* Proof of ownership. Without it a process gets no byte and no signal from us. */
#pragma once

#include "os/process.h"

typedef struct {
    MsProcess *process;  /* NULL if nothing listens */
    const char *address; /* the literal to dial */
} MsPortOwner;

/* Finds the browser of `data_folder` listening on `port`. Another's listener ("foreign_listener"),
 * or one that stays unproven for a second ("unknown_listener"), is MS_ERROR_REFUSED. */
gboolean ms_guard_port(int port, const char *data_folder, MsPortOwner *owner, MsCancel *cancel,
                       GError **error);

/* Takes hold of `pid` if it is the browser of `data_folder`; NULL if it is gone or was recycled. */
MsProcess *ms_guard_process(int pid, const char *data_folder);

/* Waits while `pid` names `data_folder` without using it, as a browser that is starting does.
 * Returns FALSE if it still does at the deadline. */
gboolean ms_guard_await_start(int pid, const char *data_folder, MsDeadline deadline);

/* The first port from `first` on where nothing listens, and that is none of `taken` (of int). */
int ms_guard_free_port(int first, GArray *taken);
