#include "panel.h"

#include "base/file.h"
#include "icon/icon.h"
#include "menu.h"
#include "model/notice.h"
#include "model/state.h"
#include "store/home.h"
#include "window/window.h"

/* A slow listing fills the menu in later. */
#define LOADING_MILLISECONDS 200
#define PANEL_START_SECONDS 5

typedef enum {
    IDLE,
    RUNNING,
    ARMED,
    ATTENTION,
    LOOKS
} Look;

static const struct {
    const char *file;
    const char *description;
} looks[LOOKS] = {
    [IDLE] = {"monosurf-idle" ICON_SUFFIX, "MonoSurf is idle"},
    [RUNNING] = {"monosurf-running" ICON_SUFFIX, "A MonoSurf profile is running"},
    [ARMED] = {"monosurf-armed" ICON_SUFFIX, "MonoSurf is waiting for a Sync"},
    [ATTENTION] = {"monosurf-attention" ICON_SUFFIX, "MonoSurf needs your attention"},
};

static struct {
    gboolean shown;
    gboolean welcomed;
    gboolean tray_expected;
    guint fallback_timer;
} panel;

static char *image_path(Look look)
{
    return ms_home_path("icons", looks[look].file, NULL);
}

/* The panel is another process, which needs them as files. */
static gboolean unpack_images(GError **error)
{
    for (Look look = 0; look < LOOKS; look++) {
        g_autofree char *name = g_strconcat("/monosurf/", looks[look].file, NULL);
        g_autoptr(GBytes) image = g_resources_lookup_data(name, 0, NULL);
        g_autofree char *path = image_path(look);
        g_autoptr(GString) present = ms_file_read(path, MS_MIB, NULL);
        gsize size = 0;
        const void *data = g_bytes_get_data(image, &size);
        gboolean current = present && present->len == size && memcmp(present->str, data, size) == 0;
        if (!current && !ms_file_store(path, data, (gssize)size, error))
            return FALSE;
    }
    return TRUE;
}

static Look current_look(void)
{
    if (ms_json_first(ms_state_bridges()))
        return ARMED;
    for (const GList *link = ms_notices(); link; link = link->next)
        if (((const MsNotice *)link->data)->kind != MS_NOTICE_DONE)
            return ATTENTION;
    ms_json_foreach(profile, ms_state_get(MS_TOPIC_PROFILES))
        if (ms_json_get_boolean(profile, "running"))
            return RUNNING;
    return IDLE;
}

static void refresh_icon(G_GNUC_UNUSED gpointer data)
{
    Look look = current_look();
    g_autofree char *image = image_path(look);
    ms_icon_set(image, looks[look].description);
}

static gboolean fall_back(G_GNUC_UNUSED gpointer data)
{
    panel.fallback_timer = 0;
    ms_window_stand_alone(TRUE);
    return G_SOURCE_REMOVE;
}

static void on_tray(gboolean present)
{
    g_clear_handle_id(&panel.fallback_timer, g_source_remove);
    if (present)
        ms_window_stand_alone(FALSE);
    else
        panel.fallback_timer =
            g_timeout_add_full(G_PRIORITY_LOW, panel.tray_expected ? PANEL_START_SECONDS * 1000 : 0,
                               fall_back, NULL, NULL);
    panel.tray_expected |= present;
}

static gboolean show_icon(G_GNUC_UNUSED gpointer data)
{
    if (panel.shown)
        return G_SOURCE_REMOVE;
    panel.shown = TRUE;
    g_autofree char *image = image_path(current_look());
    ms_icon_show(ms_menu_new(), image, on_tray);
    ms_state_observe(MS_TOPIC_PROFILES | MS_TOPIC_BRIDGE | MS_TOPIC_NOTICES, refresh_icon, NULL);
    refresh_icon(NULL);
    return G_SOURCE_REMOVE;
}

static gboolean welcome(G_GNUC_UNUSED gpointer data)
{
    ms_window_show(NULL, NULL);
    return G_SOURCE_REMOVE;
}

static void on_loaded(G_GNUC_UNUSED gpointer data)
{
    if (panel.welcomed || !ms_state_is_loaded(MS_TOPIC_LISTINGS))
        return;
    panel.welcomed = TRUE;
    show_icon(NULL);
    if (ms_window_is_first_run())
        g_idle_add_full(G_PRIORITY_LOW, welcome, NULL, NULL);
}

gboolean ms_panel_start(gboolean at_login, GError **error)
{
    panel.tray_expected = at_login;
    ms_state_observe(MS_TOPIC_LISTINGS, on_loaded, NULL);
    g_timeout_add(LOADING_MILLISECONDS, show_icon, NULL);
    return unpack_images(error);
}
