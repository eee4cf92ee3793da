#include "bridge/install.h"

#include "base/error.h"
#include "base/file.h"
#include "base/resource.h"
#include "os/manifest.h"
#include "os/native-messaging.h"
#include "os/process.h"
#include "os/system.h"
#include "store/home.h"

#define HOST_NAME "ai.monolex.monosurf"
#define LINK_FOLDER "native-host"
#define CUSTOM_FOLDERS "custom-browsers.json"
#define PACKAGED_HOST "/usr/bin/" MS_NATIVE_HOST_PROGRAM
#define PACKAGED_EXTENSION "/usr/share/monosurf/extension"
#define CHECK_SECONDS 10

static char *link_path(void)
{
    return ms_home_path(LINK_FOLDER, MS_NATIVE_HOST_PROGRAM MS_PROGRAM_SUFFIX, NULL);
}

char *ms_bridge_home_of(const char *argv0)
{
    g_autofree char *folder = g_path_get_dirname(argv0);
    g_autofree char *name = g_path_get_basename(folder);
    return g_str_equal(name, LINK_FOLDER) ? g_path_get_dirname(folder) : NULL;
}

static gboolean has_own_files(void)
{
    g_autofree char *folder = ms_home_path(LINK_FOLDER, NULL);
    return g_file_test(folder, G_FILE_TEST_IS_DIR);
}

static MsJson *build_manifest(const char *host)
{
    return ms_json_build("{'name':%s,'description':'Takes a login from the MonoSurf extension',"
                         "'path':%s,'type':'stdio','allowed_origins':[%s]}",
                         HOST_NAME, host, MS_EXTENSION_ORIGIN);
}

static MsJson *read_json(const char *path)
{
    g_autoptr(GString) text = ms_file_read(path, MS_MIB, NULL);
    return text ? ms_json_parse(text->str, (gssize)text->len, MS_JSON_STRICT, NULL) : NULL;
}

static gboolean leads_to(const char *path, const char *host)
{
    g_autoptr(MsJson) found = read_json(path);
    g_autoptr(MsJson) expected = build_manifest(host);
    return ms_json_equal(found, expected) && ms_manifest_is_registered(path);
}

static MsJson *describe_browser(const char *name, const char *folder, const char *confinement)
{
    g_autofree char *path =
        g_build_filename(folder, "NativeMessagingHosts", HOST_NAME ".json", NULL);
    g_autofree char *link = link_path();
    return ms_json_build("{'browser':%s,'manifest':%s,'registered':%i,'confinement':%s}", name,
                         path, leads_to(path, link), confinement);
}

/* A browser falls back on the system's manifest only if the account has none. */
static void credit_package(MsJson *row, const char *system_hosts)
{
    if (!system_hosts || !ms_home_is_default() ||
        g_file_test(ms_json_get_string(row, "manifest"), G_FILE_TEST_EXISTS))
        return;
    g_autofree char *path = g_build_filename(system_hosts, HOST_NAME ".json", NULL);
    if (leads_to(path, PACKAGED_HOST)) {
        ms_json_set(row, "manifest", ms_json_new_string(path));
        ms_json_set(row, "registered", ms_json_build("true"));
    }
}

/* The folders that were named to earlier installs, as {version, folders}. */
static MsJson *read_custom_folders(void)
{
    g_autofree char *path = ms_home_path(LINK_FOLDER, CUSTOM_FOLDERS, NULL);
    g_autoptr(MsJson) record = read_json(path);
    MsJson *folders = ms_json_get(record, "folders");
    return ms_json_type(folders) == MS_JSON_ARRAY ? ms_json_copy(folders) : ms_json_new_array();
}

static gboolean record_custom_folder(const char *user_data_dir, gboolean wanted, GError **error)
{
    g_autofree char *folder = g_canonicalize_filename(user_data_dir, NULL);
    g_autoptr(MsJson) before = read_custom_folders();
    g_autoptr(MsJson) record = ms_json_build("{'version':1,'folders':[]}");
    ms_json_foreach(other, before)
        if (g_strcmp0(ms_json_string(other), folder) != 0)
            ms_json_append(ms_json_get(record, "folders"), ms_json_copy(other));
    if (wanted)
        ms_json_append(ms_json_get(record, "folders"), ms_json_new_string(folder));

    g_autofree char *path = ms_home_path(LINK_FOLDER, CUSTOM_FOLDERS, NULL);
    g_autofree char *text = ms_json_print(record, MS_JSON_PRETTY);
    return ms_file_store(path, text, -1, error);
}

/* Without `packaged`, each row names the account's own manifest, which is ours to change. */
static MsJson *list_browsers(const char *user_data_dir, gboolean packaged)
{
    MsJson *rows = ms_json_new_array();
    if (user_data_dir) {
        g_autofree char *folder = g_canonicalize_filename(user_data_dir, NULL);
        ms_json_append(rows, describe_browser("Custom", folder, NULL));
        return rows;
    }
    g_autoptr(GPtrArray) browsers = ms_everyday_browsers();
    for (guint i = 0; i < browsers->len; i++) {
        const MsEverydayBrowser *browser = browsers->pdata[i];
        MsJson *row = describe_browser(browser->name, browser->data_folder, browser->confinement);
        if (packaged)
            credit_package(row, browser->system_hosts);
        ms_json_append(rows, row);
    }
    g_autoptr(MsJson) folders = read_custom_folders();
    ms_json_foreach(folder, folders)
        if (ms_json_string(folder) && g_file_test(ms_json_string(folder), G_FILE_TEST_IS_DIR))
            ms_json_append(rows, describe_browser("Custom", ms_json_string(folder), NULL));
    return rows;
}

MsJson *ms_bridge_registrations(const char *user_data_dir)
{
    return list_browsers(user_data_dir, TRUE);
}

/* One is enough: the person may never Sync from the others. */
static gboolean is_any_registered(gboolean packaged)
{
    g_autoptr(MsJson) browsers = list_browsers(NULL, packaged);
    ms_json_foreach(browser, browsers)
        if (ms_json_get_boolean(browser, "registered"))
            return TRUE;
    return FALSE;
}

/* Whether a package's manifests do all the work. */
static gboolean is_packaged(void)
{
    return !has_own_files() && !is_any_registered(FALSE) && is_any_registered(TRUE);
}

gboolean ms_bridge_is_installed(void)
{
    return has_own_files() || is_packaged();
}

char *ms_bridge_extension_folder(void)
{
    return is_packaged() ? g_strdup(PACKAGED_EXTENSION) : ms_home_path("extension", NULL);
}

static gboolean is_extension_file(const MsResource *file)
{
    return g_str_has_prefix(file->path, "extension/") && !g_str_has_suffix(file->path, ".sh");
}

static gboolean is_unpacked(const MsResource *file)
{
    g_autofree char *path = ms_home_path(file->path, NULL);
    g_autoptr(GString) text = ms_file_read(path, MS_MIB, NULL);
    return text && text->len == file->size && memcmp(text->str, file->text, file->size) == 0;
}

static gboolean unpack_extension(GError **error)
{
    for (const MsResource *file = ms_resources; file->path; file++) {
        if (!is_extension_file(file) || is_unpacked(file))
            continue;
        g_autofree char *path = ms_home_path(file->path, NULL);
        if (!ms_file_store(path, file->text, (gssize)file->size, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean link_host(GError **error)
{
    g_autofree char *program = ms_system_program_path(MS_NATIVE_HOST_PROGRAM);
    if (!g_file_test(program, G_FILE_TEST_IS_EXECUTABLE)) {
        ms_error_set(error, MS_ERROR_FAILED, "host_missing", "%s is missing", program);
        return ms_hint(error, "Install MonoSurf again: its programs belong in one folder");
    }
    g_autofree char *folder = ms_home_path(LINK_FOLDER, NULL);
    g_autofree char *link = link_path();
    return ms_folder_ensure(folder, error) && ms_program_link(program, link, error);
}

MsJson *ms_bridge_install(const char *user_data_dir, GError **error)
{
    g_autoptr(MsJson) browsers = list_browsers(user_data_dir, FALSE);
    if (!ms_json_first(browsers)) {
        ms_error_set(error, MS_ERROR_BROWSER, "no_browser",
                     "found no Chromium browser to register the native host with");
        ms_error_set_hint(error, "Name its folder (see Profile Path on chrome://version, less the "
                                 "last part): `monosurf bridge install --user-data-dir DIR`");
        return NULL;
    }
    if (!ms_home_ensure(error) || !link_host(error) || !unpack_extension(error) ||
        (user_data_dir && !record_custom_folder(user_data_dir, TRUE, error)))
        return NULL;

    g_autofree char *link = link_path();
    g_autoptr(MsJson) manifest = build_manifest(link);
    g_autofree char *text = ms_json_print(manifest, MS_JSON_PRETTY);
    ms_json_foreach(browser, browsers) {
        const char *path = ms_json_get_string(browser, "manifest");
        if (!ms_file_store(path, text, -1, error) || !ms_manifest_register(path, error))
            return NULL;
    }
    return ms_bridge_registrations(user_data_dir);
}

static gboolean remove_files(GError **error)
{
    g_autofree char *extension = ms_home_path("extension", NULL);
    g_autofree char *links = ms_home_path(LINK_FOLDER, NULL);
    return ms_file_remove(extension, error) && ms_file_remove(links, error);
}

MsJson *ms_bridge_uninstall(const char *user_data_dir, GError **error)
{
    g_autoptr(MsJson) browsers = list_browsers(user_data_dir, FALSE);
    g_autoptr(MsJson) removed = ms_json_new_array();
    ms_json_foreach(browser, browsers) {
        const char *manifest = ms_json_get_string(browser, "manifest");
        if (!g_file_test(manifest, G_FILE_TEST_EXISTS))
            continue;
        if (!ms_manifest_unregister(manifest, error) || !ms_file_remove(manifest, error))
            return NULL;
        ms_json_set(browser, "registered", ms_json_build("false"));
        ms_json_append(removed, ms_json_copy(browser));
    }
    gboolean done = user_data_dir
                        ? !has_own_files() || record_custom_folder(user_data_dir, FALSE, error)
                        : remove_files(error);
    return done ? g_steal_pointer(&removed) : NULL;
}

static gboolean check_host(const char *link, GError **error)
{
    g_autofree char *answer =
        ms_process_output((const char *[]){link, "--version", NULL}, ms_deadline_in(CHECK_SECONDS));
    if (!answer)
        return ms_fail(error, MS_ERROR_FAILED, "host_missing",
                       "the native host %s does not start; has MonoSurf moved?", link);
    return g_str_equal(g_strchomp(answer), MS_NATIVE_HOST_PROGRAM " " MS_VERSION) ||
           ms_fail(error, MS_ERROR_FAILED, "host_outdated",
                   "the native host %s is from another release", link);
}

static gboolean check_extension(GError **error)
{
    for (const MsResource *file = ms_resources; file->path; file++)
        if (is_extension_file(file) && !is_unpacked(file))
            return ms_fail(error, MS_ERROR_FAILED, "extension_outdated",
                           "the extension's folder is incomplete or from another release");
    return TRUE;
}

static gboolean check_own_files(GError **error)
{
    g_autofree char *link = link_path();
    if (!is_any_registered(TRUE))
        return ms_fail(error, MS_ERROR_FAILED, "not_registered",
                       "no browser has a manifest that leads to this data folder's native host");
    return check_host(link, error) && check_extension(error);
}

static gboolean check_package(GError **error)
{
    return is_packaged()
               ? check_host(PACKAGED_HOST, error)
               : ms_fail(error, MS_ERROR_FAILED, "not_installed", "the bridge is not installed");
}

gboolean ms_bridge_check(GError **error)
{
    return (has_own_files() ? check_own_files(error) : check_package(error)) ||
           ms_hint(error, "Run `monosurf bridge install`");
}
