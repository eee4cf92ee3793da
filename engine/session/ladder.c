#include "session/ladder.h"

#include "base/error.h"

static int ask_person(GPtrArray *profiles, const MsHost *host)
{
    g_autoptr(GString) question = g_string_new("Which profile?\n");
    for (guint i = 0; i < profiles->len; i++)
        g_string_append_printf(question, "  %u  %s\n", i + 1,
                               ((MsProfile *)profiles->pdata[i])->name);
    g_autofree char *answer = host->ask(host, g_string_append(question, "Number or name: ")->str);
    if (!answer)
        return -1;

    for (guint i = 0; i < profiles->len; i++)
        if (g_ascii_strcasecmp(g_strstrip(answer), ((MsProfile *)profiles->pdata[i])->name) == 0)
            return (int)i;
    guint64 number = 0;
    g_ascii_string_to_unsigned(answer, 10, 1, profiles->len, &number, NULL);
    return (int)number - 1;
}

static gboolean choose_among(GPtrArray *profiles, MsLadder ladder, const MsHost *host,
                             MsProfile **profile, GError **error)
{
    int chosen = -1;
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < profiles->len; i++) {
        const MsProfile *candidate = profiles->pdata[i];
        g_string_append_printf(names, "%s%s", i ? ", " : "", candidate->name);
        if (candidate->is_default || (profiles->len == 1 && ladder != MS_LADDER_SHORT))
            chosen = (int)i;
    }
    if (chosen < 0 && (ladder == MS_LADDER_SHORT || profiles->len == 0))
        return TRUE;
    if (chosen < 0 && host->ask)
        chosen = ask_person(profiles, host);
    if (chosen >= 0) {
        *profile = g_ptr_array_steal_index(profiles, chosen);
        return TRUE;
    }
    ms_error_set(error, MS_ERROR_USAGE, "ambiguous_profile",
                 "there are several profiles, and none was chosen: %s", names->str);
    return ms_hint(error, "Pass --profile NAME, or set a default with `monosurf profile use NAME`");
}

gboolean ms_ladder_choose(const char *name, MsLadder ladder, const MsHost *host, MsStore **store,
                          MsProfile **profile, GError **error)
{
    if (name || ms_store_exists()) {
        *store = ms_store_open(error);
        if (*store && name)
            return (*profile = ms_profile_find(*store, name, error)) != NULL;
        g_autoptr(GPtrArray) profiles = *store ? ms_profile_list(*store, error) : NULL;
        if (!profiles || !choose_among(profiles, ladder, host, profile, error))
            return FALSE;
    }
    if (*profile || ladder != MS_LADDER_REQUIRED)
        return TRUE;
    ms_error_set(error, MS_ERROR_USAGE, "no_profile", "there is no profile yet");
    return ms_hint(error, "Make one with `monosurf profile new NAME`");
}
