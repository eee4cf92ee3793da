#include "console.h"
#include "os/terminal.h"

int main(int argc, char **argv)
{
    /* Never freed, since a signal can come at any moment. */
    MsHost host = ms_console_host(ms_cancel_new());
    ms_terminal_catch_signals(host.cancel);

    g_autoptr(MsCall) call = ms_call_new(&host);
    g_autoptr(GError) error = NULL;
    ms_call_run(call, (const char *const *)argv + (argc > 0), &error);

    int status = ms_console_finish(call, error);
    ms_terminal_raise_caught_signal();
    return status;
}
