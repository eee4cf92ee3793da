/* A lock between processes. It ends with its holder, however that ends, and no child inherits it.
 */
#pragma once

#include "os/cancel.h"

typedef struct MsLock MsLock;

/* Locks the file `path`, creating it if need be, and waits for another holder until the deadline
 * (MS_ERROR_TIMEOUT). A deadline of 0 only tries. */
MsLock *ms_lock_acquire(const char *path, MsCancel *cancel, MsDeadline deadline, GError **error);

/* Locks an existing folder that belongs to this user, or returns NULL at once. */
MsLock *ms_lock_try_folder(const char *path);

void ms_lock_release(MsLock *lock);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsLock, ms_lock_release)
