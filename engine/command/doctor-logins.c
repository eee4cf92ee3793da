#include "command/doctor-logins.h"

#include "base/error.h"
#include "bridge/install.h"
#include "command/doctor.h"
#include "store/home.h"
#include "store/key.h"
#include "store/snapshot.h"

static gboolean check_key(MsCall *call, MsStore *store)
{
    MsKeyPlace place = ms_key_place(store);
    g_autoptr(GError) error = NULL;
    g_autoptr(MsKey) key = place == MS_KEY_NOWHERE ? NULL : ms_key_load(store, &error);
    g_autofree char *folder = ms_home_path("keys", NULL);
    if (place == MS_KEY_IN_FILE)
        ms_doctor_report(call, "login key", error,
                         "in an owner-only file in %s, since there was no system keyring", folder);
    else
        ms_doctor_report(call, "login key", error,
                         place == MS_KEY_NOWHERE ? "none needed yet" : "in the system keyring");
    return key != NULL;
}

static gboolean open_snapshot(MsStore *store, const MsJson *row, GError **error)
{
    g_autoptr(MsProfile) profile =
        ms_profile_find(store, ms_json_get_string(row, "profile"), error);
    g_autoptr(MsSnapshot) snapshot = NULL;
    if (!profile ||
        !ms_snapshot_find(store, profile, ms_json_get_string(row, "domain"), &snapshot, error))
        return FALSE;
    g_autoptr(GPtrArray) cookies =
        snapshot ? ms_snapshot_open(store, profile, snapshot, error) : NULL;
    return cookies || !snapshot;
}

static void check_snapshots(MsCall *call, MsStore *store)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(MsJson) rows = ms_snapshot_list(store, NULL, &error);
    guint sound = 0;
    ms_json_foreach(row, rows) {
        g_autofree char *title = g_strconcat("login ", ms_json_get_string(row, "domain"), NULL);
        g_autoptr(GError) fault = NULL;
        if (open_snapshot(store, row, &fault))
            sound++;
        else
            ms_doctor_report(call, title, fault, "unreadable");
    }
    ms_doctor_report(call, "saved logins", error, "%u readable", sound);
}

static void check_bridge(MsCall *call)
{
    if (!ms_bridge_is_installed()) {
        ms_doctor_report(call, "bridge", NULL,
                         "not installed; to Sync from your browser, run `monosurf bridge install`");
        return;
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(MsJson) browsers = ms_bridge_registrations(NULL);
    g_autoptr(GString) names = g_string_new(NULL);
    ms_json_foreach(browser, browsers)
        if (ms_json_get_boolean(browser, "registered"))
            g_string_append_printf(names, "%s%s", names->len ? ", " : "",
                                   ms_json_get_string(browser, "browser"));
    ms_bridge_check(&error);
    ms_doctor_report(call, "bridge", error, "the native host starts, and is registered with %s",
                     names->str);
}

void ms_doctor_check_logins(MsCall *call)
{
    /* A store that does not open has a finding of its own. */
    g_autoptr(MsStore) store = ms_store_open(NULL);
    if (store && check_key(call, store))
        check_snapshots(call, store);
    check_bridge(call);
}
