#include "session/profiles.h"

#include "base/error.h"
#include "base/file.h"
#include "bridge/arming.h"
#include "browser/data-folder.h"
#include "browser/guard.h"
#include "keeper/control.h"

/* Above 9222, where people put their everyday browser. */
#define FIRST_AUTO_PORT 9230

static gboolean settle_port(MsStore *store, MsProfile *settings, GError **error)
{
    g_autoptr(GPtrArray) profiles = ms_profile_list(store, error);
    if (!profiles)
        return FALSE;
    g_autoptr(GArray) taken = g_array_new(FALSE, FALSE, sizeof(int));
    for (guint i = 0; i < profiles->len; i++) {
        const MsProfile *other = profiles->pdata[i];
        g_array_append_val(taken, other->port);
        if (other->port != settings->port)
            continue;
        ms_error_set(error, MS_ERROR_USAGE, "port_taken", "port %d belongs to the profile \"%s\"",
                     other->port, other->name);
        return ms_hint(error, "Choose another, or pass --port auto");
    }
    if (settings->port == MS_PORT_AUTO) {
        settings->port = ms_guard_free_port(FIRST_AUTO_PORT, taken);
        return TRUE;
    }
    MsPortOwner owner = {0};
    return ms_guard_port(settings->port, "", &owner, NULL, error) ||
           ms_hint(error, "Choose another port, or pass --port auto");
}

MsProfile *ms_profiles_add(const MsProfile *settings, GError **error)
{
    g_autoptr(MsStore) store = ms_store_open(error);
    if (!store || !ms_store_begin(store, error))
        return NULL;
    MsProfile wanted = *settings;
    g_autoptr(MsProfile) profile = !wanted.port || settle_port(store, &wanted, error)
                                       ? ms_profile_create(store, &wanted, error)
                                       : NULL;
    g_autofree char *folder = profile ? ms_profile_path(profile, NULL) : NULL;
    return ms_store_end(store, profile && ms_folder_ensure(folder, error), error)
               ? g_steal_pointer(&profile)
               : NULL;
}

gboolean ms_profiles_remove(const MsProfile *profile, MsCancel *cancel, GError **error)
{
    g_autoptr(MsLock) no_sign_in = ms_keeper_hold_for_sign_in(profile, error);
    /* A stranger on its port is no reason to keep a profile. */
    MsProfile portless = *profile;
    portless.port = 0;
    g_autoptr(MsLock) stopped = no_sign_in ? ms_keeper_stop(profile, cancel, NULL, error) : NULL;
    if (no_sign_in && !stopped && ms_error_get_code(*error) == MS_ERROR_REFUSED) {
        g_clear_error(error);
        stopped = ms_keeper_stop(&portless, cancel, NULL, error);
    }
    if (!stopped || !ms_data_folder_check_unused(profile, error))
        return FALSE;

    /* The logins go before the record, so that no later profile of this name can find them. */
    g_autofree char *data = ms_data_folder_path(profile);
    g_autofree char *folder = ms_profile_path(profile, NULL);
    g_autoptr(MsStore) store = ms_store_open(error);
    if (!store || !ms_file_remove(data, error) || !ms_profile_delete(store, profile, error))
        return FALSE;
    ms_bridge_wake_all();
    return ms_file_remove(folder, error);
}

static MsJson *number_or_null(double number)
{
    return number > 0 ? ms_json_new_number(number) : ms_json_new_string(NULL);
}

MsJson *ms_profiles_describe(const MsProfile *profile, MsCancel *cancel)
{
    g_autoptr(MsJson) status = ms_keeper_status(profile, cancel);
    /* A browser runs without a keeper during a sign-in, or at a port after its keeper was killed.
     */
    g_autoptr(MsProcess) alone = status ? NULL : ms_data_folder_find_browser(profile, 0);
    g_autofree char *folder = ms_data_folder_path(profile);
    g_autoptr(GDateTime) created = g_date_time_new_from_unix_utc(profile->created);
    g_autofree char *created_text = g_date_time_format_iso8601(created);

    MsJson *facts = ms_json_build(
        "{'name':%s,'default':%i,'running':%i,'headed':%i,'starts_headed':%i,'pid':null,"
        "'keeper_pid':null,'port':null,'idle_seconds':%d,'browser':%s,'browser_path':%s,"
        "'cookie_store':%s,'created':%s,'data_dir':%s}",
        profile->name, profile->is_default, status || alone,
        status ? ms_json_get_boolean(status, "headed") : profile->headed, profile->headed,
        profile->idle_seconds, profile->browser_kind, profile->browser_path, profile->cookie_store,
        created_text, folder);
    ms_json_set(
        facts, "pid",
        number_or_null(ms_json_get_number(status, "pid", alone ? ms_process_id(alone) : 0)));
    ms_json_set(facts, "keeper_pid", number_or_null(ms_json_get_number(status, "keeper_pid", 0)));
    ms_json_set(facts, "port", number_or_null(profile->port));
    return facts;
}
