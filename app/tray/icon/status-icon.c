/* The icon as a GtkStatusIcon: for Windows and macOS, and for Linux without the indicator library.
 * GTK deprecates it, and has nothing in its place. */
#define GDK_DISABLE_DEPRECATION_WARNINGS
#include "icon/icon.h"

/* A tray takes a moment to embed an icon. */
#define EMBEDDING_MILLISECONDS 500

static GtkStatusIcon *icon;
static void (*tell_of_tray)(gboolean present);

void ms_icon_prepare(void)
{
}

static void pop_up(GtkMenu *menu)
{
#ifdef G_OS_WIN32
    /* At the pointer: by the taskbar, GTK scrolls the items out of sight. */
    GtkMenuPositionFunc position = NULL;
#else
    GtkMenuPositionFunc position = gtk_status_icon_position_menu;
#endif
    gtk_menu_popup(menu, NULL, NULL, position, icon, 0, gtk_get_current_event_time());
}

static gboolean report_tray(G_GNUC_UNUSED gpointer data)
{
    tell_of_tray(gtk_status_icon_is_embedded(icon));
    return G_SOURCE_REMOVE;
}

void ms_icon_show(GtkMenu *menu, const char *image, void (*on_tray)(gboolean present))
{
    tell_of_tray = on_tray;
    icon = gtk_status_icon_new_from_file(image);
    gtk_status_icon_set_title(icon, g_get_application_name());
    g_signal_connect_swapped(icon, "activate", G_CALLBACK(pop_up), menu);
    g_signal_connect_swapped(icon, "popup-menu", G_CALLBACK(pop_up), menu);
    g_signal_connect_swapped(icon, "notify::embedded", G_CALLBACK(report_tray), NULL);
    g_timeout_add(EMBEDDING_MILLISECONDS, report_tray, NULL);
}

void ms_icon_set(const char *image, const char *description)
{
    gtk_status_icon_set_from_file(icon, image);
    gtk_status_icon_set_tooltip_text(icon, description);
}
