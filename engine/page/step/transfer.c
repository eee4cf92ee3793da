#include "page/step/transfer.h"

#include "base/error.h"
#include "base/file.h"
#include "base/text.h"
#include "page/step/act.h"
#include "page/step/news.h"

/* What is known of a file chooser or a download that a click should bring. */
typedef struct {
    char *session;
    MsJson *began;
    char *state;
} Awaited;

static void awaited_clear(Awaited *awaited)
{
    g_free(awaited->session);
    ms_json_free(awaited->began);
    g_free(awaited->state);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Awaited, awaited_clear)

static gboolean pump(MsStep *step, const char *awaited, GError **error)
{
    if (ms_cdp_pump(step->cdp, NULL, step->deadline, error))
        return TRUE;
    if (ms_error_is(*error, "interrupted")) {
        g_clear_error(error);
        return ms_page_check(step->page, error);
    }
    if (!ms_error_is(*error, "timeout"))
        return FALSE;
    g_clear_error(error);
    return ms_fail(error, MS_ERROR_TIMEOUT, "timeout", "timed out waiting for %s", awaited);
}

static MsJson *absolute_paths(const MsJson *paths, GError **error)
{
    g_autoptr(MsJson) absolute = ms_json_new_array();
    ms_json_foreach(path, paths) {
        g_autofree char *folder = g_get_current_dir();
        const char *given = ms_json_string(path);
        g_autofree char *full =
            g_path_is_absolute(given) ? g_strdup(given) : g_build_filename(folder, given, NULL);
        g_autoptr(GMappedFile) readable =
            g_file_test(full, G_FILE_TEST_IS_REGULAR) ? g_mapped_file_new(full, FALSE, NULL) : NULL;
        if (!readable) {
            ms_error_set(error, MS_ERROR_FAILED, "not_found", "%s is no file that can be read",
                         given);
            return NULL;
        }
        ms_json_append(absolute, ms_json_new_string(full));
    }
    return g_steal_pointer(&absolute);
}

static void on_chooser(const char *session, const char *method, const MsJson *params, gpointer data)
{
    Awaited *chooser = data;
    if (chooser->began || !g_str_equal(method, "Page.fileChooserOpened"))
        return;
    chooser->session = g_strdup(session);
    chooser->began = ms_json_copy(params);
}

/* Returns the input that the chooser is for, as the protocol's calls name it. */
static MsJson *open_chooser(MsStep *step, const char *target, MsAim *aim, GError **error)
{
    g_auto(Awaited) chooser = {0};
    ms_cdp_post(step->cdp, ms_page_session(aim->page), "Page.setInterceptFileChooserDialog",
                "{'enabled':true}");
    ms_cdp_listen(step->cdp, on_chooser, &chooser);
    gboolean alive = ms_step_click(step, target, 1, aim, error);
    while (alive && !chooser.began)
        alive = pump(step, "a file chooser", error);
    ms_cdp_unlisten(step->cdp, on_chooser, &chooser);
    ms_step_drop_news(step, "file_chooser");
    if (!alive || !ms_aim_check(aim, error))
        return NULL;
    const MsJson *node = ms_json_get(chooser.began, "backendNodeId");
    if (node && g_strcmp0(chooser.session, ms_page_session(aim->page)) == 0)
        return ms_json_build("{'backendNodeId':%p}", node);
    ms_error_set(error, MS_ERROR_CHECK, "no_file_input",
                 "the chooser that opened belongs to no file input beside the target");
    return NULL;
}

static MsJson *aimed_input(const MsStep *step, const MsAim *aim, GError **error)
{
    g_autofree char *object = ms_frame_hold_element(aim->page, -1, step->deadline, error);
    return object ? ms_json_build("{'objectId':%s}", object) : NULL;
}

static gboolean check_takes_several(MsStep *step, const MsAim *aim, const MsJson *input,
                                    GError **error)
{
    g_autoptr(MsJson) answer = ms_cdp_call(step->cdp, ms_page_session(aim->page), step->deadline,
                                           error, "DOM.describeNode", "%p", input);
    const MsJson *name = ms_json_first(ms_json_get(ms_json_get(answer, "node"), "attributes"));
    for (; name; name = ms_json_next(ms_json_next(name)))
        if (g_strcmp0(ms_json_string(name), "multiple") == 0)
            return TRUE;
    return answer &&
           ms_fail(error, MS_ERROR_CHECK, "one_file", "%s takes only one file", ms_aim_name(aim));
}

gboolean ms_step_upload(MsStep *step, const char *target, const MsJson *paths, MsAim *aim,
                        GError **error)
{
    g_autoptr(MsJson) files = absolute_paths(paths, error);
    if (!files || !ms_step_aim(step, target, MS_NEED_ENABLED, aim, error))
        return FALSE;
    g_autoptr(MsJson) input = ms_json_get_boolean(aim->facts, "takesFiles")
                                  ? aimed_input(step, aim, error)
                                  : open_chooser(step, target, aim, error);
    if (!input || (ms_json_length(files) > 1 && !check_takes_several(step, aim, input, error)))
        return FALSE;
    ms_json_set(input, "files", g_steal_pointer(&files));
    ms_step_begin_action(step);
    return ms_step_succeeded(ms_cdp_call(step->cdp, ms_page_session(aim->page), step->deadline,
                                         error, "DOM.setFileInputFiles", "%p", input)) ||
           (step->dialog && ms_step_was_overtaken(step, error));
}

gboolean ms_step_divert_downloads(MsStep *step, const char *folder, GError **error)
{
    return ms_folder_ensure(folder, error) &&
           ms_step_succeeded(ms_cdp_call(step->cdp, NULL, step->deadline, error, "Keeper.download",
                                         "{'folder':%s}", folder));
}

/* The keeper passes on the beginning of a download only to the session whose tab began it. */
static void on_download(G_GNUC_UNUSED const char *session, const char *method, const MsJson *params,
                        gpointer data)
{
    Awaited *download = data;
    if (!download->began && g_str_has_suffix(method, ".downloadWillBegin"))
        download->began = ms_json_copy(params);
    else if (download->began && g_str_equal(method, "Browser.downloadProgress") &&
             ms_json_equal(ms_json_get(params, "guid"), ms_json_get(download->began, "guid")) &&
             g_strcmp0(ms_json_get_string(params, "state"), "inProgress") != 0)
        ms_text_assign(&download->state, ms_json_get_string(params, "state"));
}

static gboolean check_source(const MsStep *step, const MsJson *began, GError **error)
{
    const char *url = ms_json_get_string(began, "url");
    if (!url || !g_str_has_prefix(url, "http") || !step->warden.check)
        return TRUE;
    step->warden.acted(step->warden.data);
    return step->warden.check(url, step->warden.data, error);
}

static gboolean receive(MsStep *step, const char *target, MsAim *aim, Awaited *download,
                        GError **error)
{
    ms_cdp_listen(step->cdp, on_download, download);
    gboolean alive = ms_step_click(step, target, 1, aim, error) &&
                     (!step->dialog || ms_page_check(step->page, error));
    while (alive && !download->began)
        alive = pump(step, "a download to begin", error);
    alive = alive && check_source(step, download->began, error);
    while (alive && !download->state)
        alive = pump(step, "the download to end", error);
    ms_cdp_unlisten(step->cdp, on_download, download);
    ms_step_drop_news(step, "download");
    step->tab_due = step->download_due = 0;
    return alive && (g_strcmp0(download->state, "completed") == 0 ||
                     ms_fail(error, MS_ERROR_NAVIGATION, "download_failed",
                             "the download broke off; nothing was saved"));
}

MsJson *ms_step_download(MsStep *step, const char *target, const char *folder, const char *path,
                         MsAim *aim, GError **error)
{
    g_auto(Awaited) download = {0};
    if (!ms_step_divert_downloads(step, folder, error) ||
        !receive(step, target, aim, &download, error))
        return NULL;
    g_autofree char *arrived =
        g_build_filename(folder, ms_json_get_string(download.began, "guid"), NULL);
    g_autoptr(GMappedFile) file = g_mapped_file_new(arrived, FALSE, error);
    gsize size = file ? g_mapped_file_get_length(file) : 0;
    if (!file || !ms_file_export(path, size ? g_mapped_file_get_contents(file) : "", size, error))
        return NULL;
    return ms_json_build("{'path':%s,'bytes':%lld}", path, (long long)size);
}
