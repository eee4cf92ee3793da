/* What Linux and macOS each supply to the code that they share. */
#pragma once

#include <glib.h>
#include <spawn.h>
#include <sys/socket.h>

/* Local stream sockets, closed on exec. The first two return -1 on failure. */
int ms_platform_socket(void);
int ms_platform_accept(int listener);
gboolean ms_platform_socket_pair(int ends[2]);

/* Calls bind or connect for the socket `name` in `folder`, however long that path is. */
typedef int (*MsSocketCall)(int fd, const struct sockaddr *address, socklen_t size);
gboolean ms_platform_socket_call(MsSocketCall call, int fd, const char *folder, const char *name);

gboolean ms_platform_peer_is_same_user(int fd);

/* Leaves a child no descriptor from `first` on. Returns the spawn flags that this takes. */
short ms_platform_close_from(posix_spawn_file_actions_t *actions, int first);

/* A descriptor that is readable from the process's end on, or -1. `child` says that the process is
 * ours and not yet reaped. */
int ms_platform_watch_process(pid_t pid, gboolean child);

/* Signals the process that `watch` was made for, and no later one with its id. */
void ms_platform_signal_process(pid_t pid, int watch, int number);

/* Whether the real path of a file that the process has open starts with `prefix`. */
gboolean ms_platform_has_open(int pid, const char *prefix);

/* Whether a lock that Chromium left under this host name is this machine's. */
gboolean ms_platform_is_this_host(const char *name);

/* The file that holds this code, a program or libmonosurf; or NULL. */
char *ms_platform_own_file(void);

/* A path within the folder where the platform keeps a user's caches. */
char *ms_platform_cache_path(const char *name);
