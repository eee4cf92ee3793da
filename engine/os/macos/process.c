#include "os/posix/platform.h"

#include <errno.h>
#include <signal.h>
#include <sys/event.h>
#include <unistd.h>

short ms_platform_close_from(G_GNUC_UNUSED posix_spawn_file_actions_t *actions,
                             G_GNUC_UNUSED int first)
{
    return POSIX_SPAWN_CLOEXEC_DEFAULT;
}

static gboolean add_event(int queue, pid_t pid, int16_t filter, uint32_t note)
{
    struct kevent event;
    EV_SET(&event, pid, filter, EV_ADD, note, 0, NULL);
    return kevent(queue, &event, 1, NULL, 0, NULL) == 0;
}

/* A queue is readable while it holds an event, and this one's is never taken out. A child that has
 * ended already cannot be watched, so an event of our own stands for its end. */
int ms_platform_watch_process(pid_t pid, gboolean child)
{
    int queue = kqueue();
    if (queue < 0 || add_event(queue, pid, EVFILT_PROC, NOTE_EXIT))
        return queue;
    if (errno == ESRCH && child && add_event(queue, pid, EVFILT_USER, 0) &&
        add_event(queue, pid, EVFILT_USER, NOTE_TRIGGER))
        return queue;
    close(queue);
    return -1;
}

/* macOS signals by id only. The id is the process's own until its end, which the watch shows. */
void ms_platform_signal_process(pid_t pid, int watch, int number)
{
    if (g_poll(&(GPollFD){.fd = watch, .events = G_IO_IN}, 1, 0) == 0)
        kill(pid, number);
}
