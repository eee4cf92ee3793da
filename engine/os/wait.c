/* The waits of cancel.h and stream.h, which are the same on every system. */
#include "base/error.h"
#include "os/stream.h"

#include <errno.h>

gboolean ms_wait(GPollFD *sources, guint count, MsCancel *cancel, MsDeadline deadline,
                 GError **error)
{
    g_autofree GPollFD *all = g_new(GPollFD, count + 1);
    all[count] = ms_cancel_source(cancel);
    for (guint i = 0; i < count; i++)
        all[i] = sources[i];

    /* The deadline is checked first, so that a source that is always ready cannot outlast it. */
    for (int ready = 0; ms_cancel_check(cancel, error);) {
        if (ready > 0) {
            for (guint i = 0; i < count; i++)
                sources[i].revents = all[i].revents;
            return TRUE;
        }
        if (ms_deadline_passed(deadline))
            return ms_fail(error, MS_ERROR_TIMEOUT, "timeout", "timed out");
        ready = g_poll(all, count + 1, ms_deadline_poll_timeout(deadline));
        if (ready < 0 && errno != EINTR)
            return ms_fail(error, MS_ERROR_FAILED, "failed", "cannot wait: %s", g_strerror(errno));
    }
    return FALSE;
}

gboolean ms_stream_write_all(MsStream *stream, const void *data, gsize size, MsCancel *cancel,
                             MsDeadline deadline)
{
    for (gsize done = 0; done < size;) {
        GPollFD room = ms_stream_writable(stream);
        gssize written = ms_stream_write(stream, (const char *)data + done, size - done);
        if (written < 0 || (written == 0 && !ms_wait(&room, 1, cancel, deadline, NULL)))
            return FALSE;
        done += written;
    }
    return TRUE;
}
