#include "keeper/downloads.h"

#include "base/file.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>

typedef struct {
    char *name;
    gboolean claimed;
    gboolean ended;
} Download;

struct MsDownloads {
    MsRelay *relay;
    gboolean shared;
    gboolean diverted;
    char *folder;
    GHashTable *by_id;
};

static void download_free(gpointer download)
{
    g_free(((Download *)download)->name);
    g_free(download);
}

MsDownloads *ms_downloads_new(MsRelay *relay, gboolean shared)
{
    MsDownloads downloads = {
        .relay = relay,
        .shared = shared,
        .by_id = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, download_free),
    };
    return g_memdup2(&downloads, sizeof downloads);
}

void ms_downloads_free(MsDownloads *downloads)
{
    g_hash_table_unref(downloads->by_id);
    g_free(downloads->folder);
    g_free(downloads);
}

void ms_downloads_divert(MsDownloads *downloads, const char *folder)
{
    if (downloads->diverted)
        return;
    downloads->diverted = TRUE;
    ms_text_assign(&downloads->folder, folder);
    ms_relay_call(downloads->relay, NULL, NULL, NULL, "Browser.setDownloadBehavior",
                  "{'behavior':'allowAndName','downloadPath':%s,'eventsEnabled':true}", folder);
}

/* The tab and the browser each announce a download, in either order. */
static Download *note_beginning(MsDownloads *downloads, const MsJson *params)
{
    const char *id = ms_json_get_string(params, "guid");
    const char *name = ms_json_get_string(params, "suggestedFilename");
    Download *download = id ? g_hash_table_lookup(downloads->by_id, id) : NULL;
    if (download || !id)
        return download;
    download = g_new0(Download, 1);
    download->name = g_path_get_basename(name && *name ? name : id);
    g_hash_table_insert(downloads->by_id, g_strdup(id), download);
    return download;
}

void ms_downloads_claim(MsDownloads *downloads, const MsJson *params)
{
    Download *download = note_beginning(downloads, params);
    if (download)
        download->claimed = TRUE;
}

/* Makes an empty file of that name in the download folder, or else "NAME (1).EXT" and so on. */
static char *reserve_place(const char *name)
{
    const char *chosen = g_get_user_special_dir(G_USER_DIRECTORY_DOWNLOAD);
    g_autofree char *folder =
        chosen ? g_strdup(chosen) : g_build_filename(g_get_home_dir(), "Downloads", NULL);
    const char *dot = strrchr(name, '.');
    g_autofree char *stem = dot ? g_strndup(name, (gsize)(dot - name)) : g_strdup(name);
    ms_folder_ensure(folder, NULL);
    for (int copy = 0;; copy++) {
        g_autofree char *numbered = g_strdup_printf("%s (%d)%s", stem, copy, dot ? dot : "");
        g_autofree char *path = g_build_filename(folder, copy ? numbered : name, NULL);
        int file = g_open(path, O_WRONLY | O_CREAT | O_EXCL, 0666);
        if (file >= 0 && g_close(file, NULL))
            return g_steal_pointer(&path);
        if (errno != EEXIST)
            return NULL;
    }
}

/* If it cannot be moved, it stays where the browser's list of downloads says that it is. */
static void pass_on(const char *caught, const char *name)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new(caught, FALSE, NULL);
    g_autofree char *place = file ? reserve_place(name) : NULL;
    if (!place || g_rename(caught, place) == 0)
        return;
    gsize size = g_mapped_file_get_length(file);
    gboolean copied = !size || ms_file_export(place, g_mapped_file_get_contents(file), size, NULL);
    g_clear_pointer(&file, g_mapped_file_unref);
    ms_file_remove(copied ? caught : place, NULL);
}

/* Returns whether it is done with. One that began outside a diversion has no file here. */
static gboolean dispose(gpointer id, gpointer value, gpointer data)
{
    const Download *download = value;
    const MsDownloads *downloads = data;
    gboolean wanted = downloads->shared && !download->claimed;
    if (!wanted && downloads->diverted)
        return FALSE;
    g_autofree char *caught = g_build_filename(downloads->folder, id, NULL);
    if (download->ended && wanted)
        pass_on(caught, download->name);
    else if (download->ended)
        ms_file_remove(caught, NULL);
    else if (!wanted)
        ms_relay_call(downloads->relay, NULL, NULL, NULL, "Browser.cancelDownload", "{'guid':%s}",
                      (const char *)id);
    return download->ended;
}

void ms_downloads_handle_event(MsDownloads *downloads, const char *method, const MsJson *params)
{
    if (g_str_equal(method, "Browser.downloadWillBegin"))
        note_beginning(downloads, params);
    const char *id = ms_json_get_string(params, "guid");
    const char *state = ms_json_get_string(params, "state");
    Download *download = id && state ? g_hash_table_lookup(downloads->by_id, id) : NULL;
    if (!download || g_str_equal(state, "inProgress"))
        return;
    download->ended = TRUE;
    if (dispose((gpointer)id, download, downloads))
        g_hash_table_remove(downloads->by_id, id);
}

void ms_downloads_restore(MsDownloads *downloads)
{
    if (!downloads->diverted)
        return;
    downloads->diverted = FALSE;
    /* The events go on, to tell of the end of those that were caught. */
    ms_relay_call(downloads->relay, NULL, NULL, NULL, "Browser.setDownloadBehavior",
                  "{'behavior':%s,'eventsEnabled':true}", downloads->shared ? "default" : "deny");
    g_hash_table_foreach_remove(downloads->by_id, dispose, downloads);
}
