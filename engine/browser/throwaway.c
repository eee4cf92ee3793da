#include "browser/throwaway.h"

#include "browser/scratch.h"

struct MsThrowaway {
    MsBrowser *browser;
    MsScratch *scratch;
    char *log_path;
    MsLaunch launch;
    MsProcess *process;
};

MsThrowaway *ms_throwaway_launch(const char *choice, MsLaunch launch, GError **error)
{
    g_autoptr(MsThrowaway) throwaway = g_new0(MsThrowaway, 1);
    throwaway->browser = ms_browser_choose(
        choice, launch.headed ? MS_BROWSER_FOR_WINDOW : MS_BROWSER_FOR_THROWAWAY, error);
    throwaway->scratch = throwaway->browser ? ms_scratch_new(error) : NULL;
    if (!throwaway->scratch)
        return NULL;

    launch.browser = throwaway->browser;
    launch.data_folder = ms_scratch_path(throwaway->scratch);
    launch.log_path = throwaway->log_path =
        g_build_filename(launch.data_folder, "browser.log", NULL);
    launch.throwaway = TRUE;
    launch.cookie_store = "basic";
    throwaway->launch = launch;
    throwaway->process = ms_browser_launch(&throwaway->launch, error);
    /* Costs nothing here, while the browser starts. */
    ms_scratch_sweep();
    return throwaway->process ? g_steal_pointer(&throwaway) : NULL;
}

void ms_throwaway_explain_failure(MsThrowaway *throwaway, GError **error)
{
    ms_browser_explain_failure(&throwaway->launch, throwaway->process, error);
}

const char *ms_throwaway_folder(const MsThrowaway *throwaway)
{
    return ms_scratch_path(throwaway->scratch);
}

void ms_throwaway_free(MsThrowaway *throwaway)
{
    if (throwaway->process)
        ms_process_kill(throwaway->process);
    g_clear_pointer(&throwaway->process, ms_process_free);
    g_clear_pointer(&throwaway->scratch, ms_scratch_free);
    g_clear_pointer(&throwaway->browser, ms_browser_free);
    g_free(throwaway->log_path);
    g_free(throwaway);
}
