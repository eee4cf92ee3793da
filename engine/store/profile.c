#include "store/profile.h"

#include "base/error.h"
#include "store/home.h"

#define MAX_NAME_LENGTH 64

void ms_profile_free(MsProfile *profile)
{
    g_free(profile->name);
    g_free(profile->browser_path);
    g_free(profile->browser_kind);
    g_free(profile->browser_identity);
    g_free(profile->cookie_store);
    g_free(profile);
}

static MsProfile *from_row(const MsJson *row)
{
    MsProfile profile = {
        .id = (gint64)ms_json_get_number(row, "id", 0),
        .name = g_strdup(ms_json_get_string(row, "name")),
        .created = (gint64)ms_json_get_number(row, "created", 0),
        .is_default = ms_json_get_number(row, "is_default", 0) != 0,
        .headed = ms_json_get_number(row, "headed", 0) != 0,
        .port = (int)ms_json_get_number(row, "port", 0),
        .idle_seconds = (int)ms_json_get_number(row, "idle_seconds", 0),
        .browser_path = g_strdup(ms_json_get_string(row, "browser_path")),
        .browser_kind = g_strdup(ms_json_get_string(row, "browser_kind")),
        .browser_identity = g_strdup(ms_json_get_string(row, "browser_identity")),
        .cookie_store = g_strdup(ms_json_get_string(row, "cookie_store")),
        .crashes = (int)ms_json_get_number(row, "crashes", 0),
    };
    return g_memdup2(&profile, sizeof profile);
}

GPtrArray *ms_profile_list(MsStore *store, GError **error)
{
    g_autoptr(MsJson) rows =
        ms_store_query(store, error, "SELECT * FROM profiles ORDER BY name", "");
    if (!rows)
        return NULL;
    GPtrArray *profiles = g_ptr_array_new_with_free_func((GDestroyNotify)ms_profile_free);
    ms_json_foreach(row, rows)
        g_ptr_array_add(profiles, from_row(row));
    return profiles;
}

MsProfile *ms_profile_find(MsStore *store, const char *name, GError **error)
{
    g_autoptr(MsJson) rows =
        ms_store_query(store, error, "SELECT * FROM profiles WHERE name = ?", "s", name);
    if (ms_json_first(rows))
        return from_row(ms_json_first(rows));
    if (rows) {
        ms_error_set(error, MS_ERROR_USAGE, "no_profile", "there is no profile \"%s\"", name);
        ms_error_set_hint(error, "See them with `monosurf profile list`, or make one with "
                                 "`monosurf profile new NAME`");
    }
    return NULL;
}

/* On Windows these are devices, in any folder and with any ending. */
static gboolean is_device(const char *name)
{
    return g_regex_match_simple("^(con|prn|aux|nul|(com|lpt)[0-9]) *($|\\.)", name,
                                G_REGEX_CASELESS, 0);
}

/* ASCII only, so that "differs by case alone" means the same to SQLite and to every file system. */
static gboolean check_name(const char *name, GError **error)
{
    gsize length = strlen(name);
    if (length > 0 && length <= MAX_NAME_LENGTH && g_ascii_isalnum(name[0]) &&
        g_ascii_isalnum(name[length - 1]) &&
        strspn(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS " ._-") == length)
        return TRUE;
    ms_error_set(error, MS_ERROR_USAGE, "usage", "\"%s\" cannot be a name", name);
    return ms_hint(error,
                   "Use up to %d ASCII letters and digits, with spaces, dots, dashes or "
                   "underscores between them",
                   MAX_NAME_LENGTH);
}

MsProfile *ms_profile_new_throwaway(const char *name, GError **error)
{
    if (!check_name(name, error) || !ms_home_ensure(error))
        return NULL;
    MsProfile profile = {.name = g_strdup(name), .idle_seconds = MS_DEFAULT_IDLE_SECONDS};
    return g_memdup2(&profile, sizeof profile);
}

MsProfile *ms_profile_find_unrecorded(const char *name)
{
    if (!check_name(name, NULL))
        return NULL;
    g_autoptr(MsProfile) profile = g_new0(MsProfile, 1);
    profile->id = -1;
    profile->name = g_strdup(name);
    g_autofree char *folder = ms_profile_path(profile, NULL);
    return g_file_test(folder, G_FILE_TEST_IS_DIR) ? g_steal_pointer(&profile) : NULL;
}

/* A folder with no browser data is harmless: a kill while adding or removing leaves one. */
static gboolean check_no_inheritance(const MsProfile *profile, GError **error)
{
    g_autofree char *data = ms_profile_path(profile, "data");
    if (!g_file_test(data, G_FILE_TEST_EXISTS))
        return TRUE;
    g_autofree char *folder = ms_profile_path(profile, NULL);
    ms_error_set(error, MS_ERROR_FAILED, "folder_exists",
                 "%s is left from an earlier profile, and may hold its logins", folder);
    return ms_hint(
        error,
        "Choose another name, or run `monosurf stop --profile \"%s\"` and move that folder away",
        profile->name);
}

MsProfile *ms_profile_create(MsStore *store, const MsProfile *settings, GError **error)
{
    if (!check_name(settings->name, error))
        return NULL;
    if (is_device(settings->name)) {
        ms_error_set(error, MS_ERROR_USAGE, "usage", "\"%s\" cannot be a name: Windows reserves it",
                     settings->name);
        return NULL;
    }
    g_autoptr(MsJson) rows = ms_store_query(
        store, error,
        "INSERT INTO profiles (name, headed, port, idle_seconds, browser_path)"
        " VALUES (?, ?, nullif(?, 0), ?, ?) ON CONFLICT (name) DO NOTHING RETURNING *",
        "siiis", settings->name, settings->headed, settings->port, settings->idle_seconds,
        settings->browser_path);
    if (ms_json_first(rows)) {
        g_autoptr(MsProfile) profile = from_row(ms_json_first(rows));
        return check_no_inheritance(profile, error) ? g_steal_pointer(&profile) : NULL;
    }
    if (rows) {
        ms_error_set(error, MS_ERROR_USAGE, "profile_exists",
                     "there is already a profile \"%s\" (letter case does not count)",
                     settings->name);
        ms_error_set_hint(error, "Choose another name; `monosurf profile list` shows those taken");
    }
    return NULL;
}

gboolean ms_profile_save_settings(MsStore *store, const MsProfile *profile, GError **error)
{
    return ms_store_run(store, error,
                        "UPDATE profiles SET headed = ?, idle_seconds = ? WHERE id = ?", "iil",
                        profile->headed, profile->idle_seconds, profile->id);
}

gboolean ms_profile_delete(MsStore *store, const MsProfile *profile, GError **error)
{
    return ms_store_run(store, error, "DELETE FROM profiles WHERE id = ?", "l", profile->id);
}

gboolean ms_profile_set_default(MsStore *store, const MsProfile *profile, GError **error)
{
    gboolean done = ms_store_begin(store, error) &&
                    ms_store_run(store, error, "UPDATE profiles SET is_default = 0", "") &&
                    ms_store_run(store, error, "UPDATE profiles SET is_default = 1 WHERE id = ?",
                                 "l", profile ? profile->id : (gint64)0);
    return ms_store_end(store, done, error);
}

gboolean ms_profile_record_launch(MsStore *store, const MsProfile *profile, GError **error)
{
    return ms_store_run(store, error,
                        "UPDATE profiles SET browser_path = ?, browser_kind = ?,"
                        " browser_identity = ?, cookie_store = ?, crashes = crashes + unclean,"
                        " unclean = 1 WHERE id = ?",
                        "ssssl", profile->browser_path, profile->browser_kind,
                        profile->browser_identity, profile->cookie_store, profile->id);
}

gboolean ms_profile_record_clean_end(MsStore *store, const MsProfile *profile, GError **error)
{
    return ms_store_run(store, error, "UPDATE profiles SET unclean = 0 WHERE id = ?", "l",
                        profile->id);
}

char *ms_profile_path(const MsProfile *profile, const char *name)
{
    return ms_home_path(profile->id ? "profiles" : "throwaway", profile->name, name, NULL);
}
