#include "browser/data-folder.h"

#include "base/error.h"
#include "base/file.h"
#include "browser/guard.h"
#include "browser/launch.h"
#include "os/inspect.h"

#define PID_FILE "browser.pid"

/* Without this, closing the last window deletes every session cookie. */
#define PREFERENCES "{\"session\":{\"restore_on_startup\":1}}"

/* What a browser that has ended leaves behind, and the tabs that the next one would load again. */
static const char *const leftovers[] = {
    "SingletonLock",      "SingletonCookie",  "SingletonSocket",
    "DevToolsActivePort", "Default/Sessions", "Default/Sessions_Encrypted",
};

char *ms_data_folder_path(const MsProfile *profile)
{
    return ms_profile_path(profile, "data");
}

void ms_data_folder_record(const MsProfile *profile, int pid)
{
    g_autofree char *path = ms_profile_path(profile, PID_FILE);
    g_autofree char *text = g_strdup_printf("%d\n", pid);
    if (pid)
        g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL);
    else
        ms_file_remove(path, NULL);
}

/* Whoever launched it may have been killed before recording it. */
static MsProcess *find_unrecorded(const char *folder)
{
    g_autofree char *other_host = NULL;
    int pid = ms_inspect_profile_lock(folder, &other_host);
    g_autoptr(MsProcess) process = ms_guard_process(pid, folder);
    g_auto(GStrv) arguments = process ? ms_inspect_arguments(pid) : NULL;
    g_autofree char *line = arguments ? g_strjoinv(" ", arguments) : NULL;
    return line && strstr(line, " " MS_LAUNCH_MARK " ") ? g_steal_pointer(&process) : NULL;
}

MsProcess *ms_data_folder_find_browser(const MsProfile *profile, double patience)
{
    g_autofree char *path = ms_profile_path(profile, PID_FILE);
    g_autofree char *folder = ms_data_folder_path(profile);
    g_autoptr(GString) text = ms_file_read(path, MS_MIB, NULL);
    int pid = text ? (int)g_ascii_strtoll(text->str, NULL, 10) : 0;
    gboolean settled = ms_guard_await_start(pid, folder, ms_deadline_in(patience));
    MsProcess *process = ms_guard_process(pid, folder);
    if (process)
        return process;
    if (text && settled)
        ms_data_folder_record(profile, 0);
    return find_unrecorded(folder);
}

gboolean ms_data_folder_check_unused(const MsProfile *profile, GError **error)
{
    g_autofree char *folder = ms_data_folder_path(profile);
    g_autofree char *other_host = NULL;
    int pid = ms_inspect_profile_lock(folder, &other_host);
    if (other_host) {
        ms_error_set(error, MS_ERROR_REFUSED, "profile_in_use",
                     "the profile \"%s\" is locked by process %d on another machine, %s",
                     profile->name, pid, other_host);
        return ms_hint(
            error, "Stop it there. If that was this machine's old name, remove %s/SingletonLock",
            folder);
    }
    /* A recycled pid has no files open here. */
    g_autoptr(MsProcess) owner = ms_guard_process(pid, folder);
    if (!owner && !(pid > 0 && ms_inspect_uses_folder(pid, folder)))
        return TRUE;
    ms_error_set(error, MS_ERROR_REFUSED, "profile_in_use",
                 "the profile \"%s\" is open in a browser that MonoSurf did not start (pid %d)",
                 profile->name, pid);
    return ms_hint(error, "Close that browser, and try again");
}

gboolean ms_data_folder_prepare(const MsProfile *profile, GError **error)
{
    if (!ms_data_folder_check_unused(profile, error))
        return FALSE;
    g_autofree char *folder = ms_data_folder_path(profile);
    for (gsize i = 0; i < G_N_ELEMENTS(leftovers); i++) {
        g_autofree char *path = g_build_filename(folder, leftovers[i], NULL);
        if (!ms_file_remove(path, error))
            return FALSE;
    }
    g_autofree char *preferences = g_build_filename(folder, "Default", "Preferences", NULL);
    return g_file_test(preferences, G_FILE_TEST_EXISTS) ||
           ms_file_store(preferences, PREFERENCES, -1, error);
}
