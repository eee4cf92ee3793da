#include "base/crypto.h"
#include "command/help.h"
#include "command/program.h"
#include "console.h"
#include "families.h"
#include "os/terminal.h"

static const MsCommand help_commands[] = {
    {"help", "Show the help of a command", .params = {ms_help_params}, .run = ms_help_run},
    {"version", "Print the version, as --version does", .run = ms_help_run_version},
    {0},
};

static const MsFamily help_family = {"Help", 90, help_commands};

static const MsFamily *families[] = {&ms_serving_family, &ms_publishers_family, &help_family, NULL};

const MsProgram ms_program = {
    .name = "monosurf-registry",
    .help_opening = "Publish and serve signed MonoSurf plugins.\n\n"
                    "Usage: monosurf-registry COMMAND [ARG...] [--dir FOLDER] [OPTION...]\n",
    .help_closing = "\nAdd --help to any command. `monosurf docs registry` is the manual.\n",
    .families = families,
};

/* A signal is how a server is asked to stop, so unlike monosurf this does not die by it. */
int main(int argc, char **argv)
{
    ms_crypto_start();
    MsHost host = ms_console_host(ms_cancel_new());
    ms_terminal_catch_signals(host.cancel);

    g_autoptr(MsCall) call = ms_call_new(&host);
    g_autoptr(GError) error = NULL;
    ms_call_run(call, (const char *const *)argv + (argc > 0), &error);
    return ms_console_finish(call, error);
}
