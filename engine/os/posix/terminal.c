#include "os/terminal.h"

#include "base/error.h"

#include <errno.h>
#include <signal.h>
#include <unistd.h>

static MsCancel *cancel_on_signal;
static volatile sig_atomic_t caught_signal;

gboolean ms_terminal_is_attached(MsStandardStream stream)
{
    return isatty((int)stream);
}

GPollFD ms_terminal_input_source(void)
{
    return (GPollFD){.fd = STDIN_FILENO, .events = G_IO_IN};
}

gssize ms_terminal_read(void *buffer, gsize size, MsCancel *cancel, GError **error)
{
    GPollFD input = ms_terminal_input_source();
    while (ms_wait(&input, 1, cancel, MS_NO_DEADLINE, error)) {
        gssize count = read(STDIN_FILENO, buffer, size);
        if (count >= 0)
            return count;
        if (errno != EINTR && errno != EAGAIN) {
            ms_error_set(error, MS_ERROR_FAILED, "unreadable", "cannot read standard input: %s",
                         g_strerror(errno));
            break;
        }
    }
    return -1;
}

gboolean ms_terminal_write(MsStandardStream stream, const void *data, gsize size, MsCancel *cancel,
                           GError **error)
{
    GPollFD room = {.fd = (int)stream, .events = G_IO_OUT};
    for (gsize done = 0; done < size;) {
        gssize count = write((int)stream, (const char *)data + done, size - done);
        if (count < 0 && errno != EINTR && errno != EAGAIN)
            return ms_fail(error, MS_ERROR_FAILED, errno == EPIPE ? "closed_pipe" : "unwritable",
                           "cannot write the output: %s", g_strerror(errno));
        done += MAX(count, 0);
        if (done < size && !ms_wait(&room, 1, cancel, MS_NO_DEADLINE, error))
            return FALSE;
    }
    return TRUE;
}

static void on_signal(int number)
{
    int saved = errno;
    caught_signal = number;
    ms_cancel_trigger(cancel_on_signal);
    errno = saved;
}

void ms_terminal_catch_signals(MsCancel *cancel)
{
    static const int endings[] = {SIGINT, SIGTERM, SIGHUP};
    cancel_on_signal = cancel;
    for (gsize i = 0; i < G_N_ELEMENTS(endings); i++) {
        /* What nohup or a shell chose to ignore stays ignored. A second signal ends us at once. */
        struct sigaction inherited;
        struct sigaction action = {.sa_handler = on_signal, .sa_flags = (int)SA_RESETHAND};
        if (sigaction(endings[i], NULL, &inherited) == 0 && inherited.sa_handler != SIG_IGN)
            sigaction(endings[i], &action, NULL);
    }
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

void ms_terminal_raise_caught_signal(void)
{
    if (caught_signal)
        raise(caught_signal);
}
