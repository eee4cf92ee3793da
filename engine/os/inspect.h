/* Facts about other processes. What they mean is decided elsewhere. */
#pragma once

#include <glib.h>

typedef struct {
    const char *address; /* the loopback literal that reaches it */
    gboolean same_user;
    int pid; /* 0 if it cannot be told */
} MsListenerFacts;

/* Of MsListenerFacts: the sockets in the LISTEN state that take loopback connections to `port`. */
GArray *ms_inspect_listeners(int port);

/* A process's arguments, or NULL if it is gone or unreadable. Chromium on Linux overwrites its own
 * with a single one, joined by spaces. */
GStrv ms_inspect_arguments(int pid);

gboolean ms_inspect_is_same_user(int pid);

/* Whether the process has a file open within `folder`. */
gboolean ms_inspect_uses_folder(int pid, const char *folder);

/* The process that Chromium's lock in `data_folder` names, or 0. `other_host` is set to the name
 * of its machine, if that is not this one. */
int ms_inspect_profile_lock(const char *data_folder, char **other_host);
