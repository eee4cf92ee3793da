#include "os/posix/process-private.h"

#include "base/error.h"
#include "os/posix/platform.h"
#include "os/posix/stream-private.h"

#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <signal.h>
#include <sodium.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define CHILD_INPUT 3
#define CHILD_OUTPUT 4
#define KILL_SECONDS 10
#define MAX_OUTPUT 4096

struct MsProcess {
    pid_t pid;
    int watch;
    gboolean child;
};

static MsProcess *hold(pid_t pid, gboolean child)
{
    MsProcess process = {pid, ms_platform_watch_process(pid, child), child};
    return process.watch < 0 ? NULL : g_memdup2(&process, sizeof process);
}

/* Moves a descriptor above those that a child is given, so that no dup2 overwrites it. */
static int move_up(int fd)
{
    int moved = fcntl(fd, F_DUPFD_CLOEXEC, CHILD_OUTPUT + 1);
    close(fd);
    return moved;
}

/* Takes over the descriptors in `given`, which become the child's 0 to 4; -1 is the null device. */
static MsProcess *start(const MsSpawn *spawn, const int *given, int count, GError **error)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    int moved[CHILD_OUTPUT + 1];
    for (int fd = 0; fd < count; fd++) {
        moved[fd] = given[fd] < 0 ? -1 : move_up(given[fd]);
        if (moved[fd] < 0)
            posix_spawn_file_actions_addopen(&actions, fd, "/dev/null", O_RDWR, 0);
        else
            posix_spawn_file_actions_adddup2(&actions, moved[fd], fd);
    }
    int flags = ms_platform_close_from(&actions, count) | POSIX_SPAWN_SETSID |
                POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF;

    sigset_t signals;
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&attributes, &signals);
    sigfillset(&signals);
    posix_spawnattr_setsigdefault(&attributes, &signals);
    posix_spawnattr_setflags(&attributes, (short)flags);

    g_auto(GStrv) inherited = spawn->environment ? NULL : g_get_environ();
    pid_t pid = 0;
    int failure = posix_spawn(&pid, spawn->argv[0], &actions, &attributes, (char **)spawn->argv,
                              inherited ? inherited : (char **)spawn->environment);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    for (int fd = 0; fd < count; fd++)
        if (moved[fd] >= 0)
            close(moved[fd]);

    MsProcess *process = failure ? NULL : hold(pid, TRUE);
    if (!process)
        ms_error_set(error, MS_ERROR_FAILED, "failed", "cannot run %s: %s", spawn->argv[0],
                     g_strerror(failure ? failure : errno));
    return process;
}

MsProcess *ms_process_spawn(const MsSpawn *spawn, GError **error)
{
    int down[2] = {-1, -1};
    int up[2] = {-1, -1};
    if (spawn->stream && (!ms_platform_socket_pair(down) || !ms_platform_socket_pair(up))) {
        ms_error_set(error, MS_ERROR_FAILED, "failed", "cannot open a socket: %s",
                     g_strerror(errno));
        return NULL;
    }
    g_autoptr(MsStream) stream = spawn->stream ? ms_stream_new(up[0], down[0]) : NULL;

    int flags = O_WRONLY | O_CREAT | O_TRUNC | O_APPEND | O_CLOEXEC;
    int log = spawn->log_path ? open(spawn->log_path, flags, 0600) : -1;
    int given[] = {-1, log, log < 0 ? -1 : fcntl(log, F_DUPFD_CLOEXEC, 0), down[1], up[1]};
    MsProcess *process = start(spawn, given, stream ? CHILD_OUTPUT + 1 : CHILD_INPUT, error);
    if (process && stream)
        *spawn->stream = g_steal_pointer(&stream);
    return process;
}

MsStream *ms_process_parent_stream(void)
{
    struct stat status;
    for (int fd = CHILD_INPUT; fd <= CHILD_OUTPUT; fd++)
        if (fstat(fd, &status) != 0 || !S_ISSOCK(status.st_mode))
            return NULL;
    return ms_stream_new(CHILD_INPUT, CHILD_OUTPUT);
}

MsProcess *ms_process_find(int pid)
{
    return hold(pid, FALSE);
}

static gpointer reap(gpointer pid)
{
    waitpid(GPOINTER_TO_INT(pid), NULL, 0);
    return NULL;
}

/* Until here a child is not reaped, which keeps its id, and so its group's, from being reused. */
void ms_process_free(MsProcess *process)
{
    if (process->child && waitpid(process->pid, NULL, WNOHANG) == 0)
        g_thread_unref(g_thread_new("reap", reap, GINT_TO_POINTER(process->pid)));
    close(process->watch);
    g_free(process);
}

int ms_process_id(const MsProcess *process)
{
    return process->pid;
}

GPollFD ms_process_source(const MsProcess *process)
{
    return (GPollFD){.fd = process->watch, .events = G_IO_IN};
}

gboolean ms_process_wait(MsProcess *process, MsDeadline deadline)
{
    GPollFD ended = ms_process_source(process);
    return g_poll(&ended, 1, 0) > 0 || ms_wait(&ended, 1, NULL, deadline, NULL);
}

/* This waits, because macOS announces an end a moment before its status can be had. */
int ms_process_status(const MsProcess *process)
{
    siginfo_t end = {0};
    while (waitid(P_PID, process->pid, &end, WEXITED | WNOWAIT) != 0 && errno == EINTR)
        continue;
    return end.si_code == CLD_EXITED ? end.si_status : -end.si_status;
}

char *ms_process_name_crash(int status)
{
    return status < 0 ? g_strdup(g_strsignal(-status)) : NULL;
}

void ms_process_interrupt(MsProcess *process)
{
    ms_platform_signal_process(process->pid, process->watch, SIGINT);
}

void ms_process_kill(MsProcess *process)
{
    if (process->child)
        killpg(process->pid, SIGKILL);
    ms_platform_signal_process(process->pid, process->watch, SIGKILL);
    ms_process_wait(process, ms_deadline_in(KILL_SECONDS));
}

/* A descriptor from which `text` and then the end can be read, or -1. */
static int open_text(const char *text)
{
    int ends[2];
    if (!text || !g_unix_open_pipe(ends, FD_CLOEXEC, NULL))
        return -1;
    G_GNUC_UNUSED gssize written = write(ends[1], text, strlen(text));
    close(ends[1]);
    return ends[0];
}

MsSecret *ms_process_run_tool(MsToolRun *run, MsDeadline deadline)
{
    int ends[2];
    if (!ms_platform_socket_pair(ends))
        return NULL;
    g_autoptr(MsStream) output = ms_stream_new(ends[0], ends[0]);
    int given[] = {open_text(run->input), -1, -1};
    given[run->reads_errors ? STDERR_FILENO : STDOUT_FILENO] = ends[1];
    g_autoptr(MsProcess) process = start(&(MsSpawn){.argv = run->argv}, given, CHILD_INPUT, NULL);
    if (!process)
        return NULL;

    gboolean ended = ms_process_wait(process, deadline);
    if (ended)
        run->status = ms_process_status(process);
    ms_process_kill(process);
    char text[MAX_OUTPUT];
    gssize length = ms_stream_read(output, text, sizeof text);
    MsSecret *printed = ended ? g_strndup(text, MAX(length, 0)) : NULL;
    sodium_memzero(text, sizeof text);
    return printed;
}

char *ms_process_output(const char *const *argv, MsDeadline deadline)
{
    g_autofree char *printed = ms_process_run_tool(&(MsToolRun){.argv = argv}, deadline);
    return printed && *printed ? g_steal_pointer(&printed) : NULL;
}

int ms_process_own_id(void)
{
    return getpid();
}
