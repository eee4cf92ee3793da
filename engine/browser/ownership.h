/* Whether a process is a profile's browser. A pure decision, from facts that os/ gathers. */
#pragma once

#include <glib.h>

typedef enum {
    MS_OWNER_OWNED,
    MS_OWNER_FOREIGN,
    MS_OWNER_UNKNOWN,
} MsOwnership;

typedef struct {
    gboolean same_user;
    const char *const *arguments; /* NULL if they cannot be read */
    /* It holds the data folder's lock, or has files open there. Anybody can write arguments. */
    gboolean uses_folder;
} MsProcessFacts;

MsOwnership ms_ownership_decide(const MsProcessFacts *facts, const char *data_folder);
