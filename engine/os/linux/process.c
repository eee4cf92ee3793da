#include "os/posix/platform.h"

#include <sys/syscall.h>
#include <unistd.h>

short ms_platform_close_from(posix_spawn_file_actions_t *actions, int first)
{
    posix_spawn_file_actions_addclosefrom_np(actions, first);
    return 0;
}

int ms_platform_watch_process(pid_t pid, G_GNUC_UNUSED gboolean child)
{
    return (int)syscall(SYS_pidfd_open, pid, 0);
}

void ms_platform_signal_process(G_GNUC_UNUSED pid_t pid, int watch, int number)
{
    syscall(SYS_pidfd_send_signal, watch, number, NULL, 0);
}
