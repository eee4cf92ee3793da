#include "os/cancel.h"

#include "base/error.h"
#include "os/windows/win32.h"

struct MsCancel {
    HANDLE event;
    int triggered;
};

MsCancel *ms_cancel_new(void)
{
    return g_memdup2(&(MsCancel){.event = ms_event_new(FALSE)}, sizeof(MsCancel));
}

void ms_cancel_free(MsCancel *cancel)
{
    CloseHandle(cancel->event);
    g_free(cancel);
}

void ms_cancel_trigger(MsCancel *cancel)
{
    HANDLE event = cancel->event;
    g_atomic_int_set(&cancel->triggered, TRUE);
    SetEvent(event);
}

gboolean ms_cancel_check(MsCancel *cancel, GError **error)
{
    if (cancel && g_atomic_int_get(&cancel->triggered))
        return ms_fail(error, MS_ERROR_FAILED, "cancelled", "cancelled");
    return TRUE;
}

GPollFD ms_cancel_source(MsCancel *cancel)
{
    return ms_handle_source(cancel ? cancel->event : NULL);
}
