/* The icon as a StatusNotifierItem, for Linux desktops. */
#include "icon/icon.h"

#include <libayatana-appindicator/app-indicator.h>

#define WATCHER "org.kde.StatusNotifierWatcher"

static AppIndicator *indicator;
static void (*tell_of_tray)(gboolean present);

void ms_icon_prepare(void)
{
    /* GNOME's own service drops the notifications of a program that has no desktop file. */
    g_setenv("GNOTIFICATION_BACKEND", "freedesktop", FALSE);
}

static void on_watcher_came(G_GNUC_UNUSED GDBusConnection *bus, G_GNUC_UNUSED const char *name,
                            G_GNUC_UNUSED const char *owner, G_GNUC_UNUSED gpointer data)
{
    tell_of_tray(TRUE);
}

static void on_watcher_went(G_GNUC_UNUSED GDBusConnection *bus, G_GNUC_UNUSED const char *name,
                            G_GNUC_UNUSED gpointer data)
{
    tell_of_tray(FALSE);
}

/* Panels look an icon up by name, in a folder that the item gives them. */
static char *name_of(const char *image)
{
    char *name = g_path_get_basename(image);
    name[strcspn(name, ".")] = '\0';
    return name;
}

void ms_icon_show(GtkMenu *menu, const char *image, void (*on_tray)(gboolean present))
{
    g_autofree char *folder = g_path_get_dirname(image);
    g_autofree char *name = name_of(image);
    /* With no tray, the library looks for the folder in this list, and reads past its end. */
    gtk_icon_theme_append_search_path(gtk_icon_theme_get_default(), folder);
    /* Newer releases point to a successor that cannot take a GtkMenu. */
    G_GNUC_BEGIN_IGNORE_DEPRECATIONS
    indicator = app_indicator_new_with_path("monosurf", name,
                                            APP_INDICATOR_CATEGORY_APPLICATION_STATUS, folder);
    G_GNUC_END_IGNORE_DEPRECATIONS
    app_indicator_set_title(indicator, g_get_application_name());
    /* A passive item is hidden, so even an idle one is active. */
    app_indicator_set_status(indicator, APP_INDICATOR_STATUS_ACTIVE);
    app_indicator_set_menu(indicator, menu);

    /* The indicator itself says nothing while there is no watcher. */
    tell_of_tray = on_tray;
    g_bus_watch_name(G_BUS_TYPE_SESSION, WATCHER, G_BUS_NAME_WATCHER_FLAGS_NONE, on_watcher_came,
                     on_watcher_went, NULL, NULL);
}

void ms_icon_set(const char *image, const char *description)
{
    g_autofree char *name = name_of(image);
    app_indicator_set_icon_full(indicator, name, description);
}
