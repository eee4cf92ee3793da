#include "console.h"
#include "os/terminal.h"

int main(int argc, char **argv)
{
    g_autoptr(MsCall) call = ms_call_new(ms_console_host());
    g_autoptr(GError) error = NULL;
    ms_call_run(call, (const char *const *)argv + (argc > 0), &error);

    int status = ms_console_finish(call, error);
    ms_terminal_raise_caught_signal();
    return status;
}
