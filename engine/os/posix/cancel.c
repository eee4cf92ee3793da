#include "os/cancel.h"

#include "base/error.h"

#include <fcntl.h>
#include <glib-unix.h>

struct MsCancel {
    int pipe[2];
    int triggered;
};

MsCancel *ms_cancel_new(void)
{
    MsCancel *cancel = g_new0(MsCancel, 1);
    if (!g_unix_open_pipe(cancel->pipe, FD_CLOEXEC, NULL))
        g_error("out of file descriptors");
    return cancel;
}

void ms_cancel_free(MsCancel *cancel)
{
    close(cancel->pipe[0]);
    close(cancel->pipe[1]);
    g_free(cancel);
}

void ms_cancel_trigger(MsCancel *cancel)
{
    if (g_atomic_int_compare_and_exchange(&cancel->triggered, FALSE, TRUE)) {
        /* One byte always fits an empty pipe. */
        G_GNUC_UNUSED gssize written = write(cancel->pipe[1], "", 1);
    }
}

gboolean ms_cancel_check(MsCancel *cancel, GError **error)
{
    if (cancel && g_atomic_int_get(&cancel->triggered))
        return ms_fail(error, MS_ERROR_FAILED, "cancelled", "cancelled");
    return TRUE;
}

GPollFD ms_cancel_source(MsCancel *cancel)
{
    return (GPollFD){.fd = cancel ? cancel->pipe[0] : -1, .events = G_IO_IN};
}
