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

/* A new indicator asks at once for the bus and for the watcher. If it hears of the watcher first,
 * it never registers. So that question is held back until it has the bus. */
static struct {
    GDBusConnection *bus;
    guint filter;
    GSList *questions;
} held;

static GDBusMessage *hold_question(G_GNUC_UNUSED GDBusConnection *bus, GDBusMessage *message,
                                   gboolean incoming, G_GNUC_UNUSED gpointer data)
{
    if (incoming || g_strcmp0(g_dbus_message_get_member(message), "GetNameOwner") != 0 ||
        g_strcmp0(g_dbus_message_get_arg0(message), WATCHER) != 0)
        return message;
    held.questions = g_slist_append(held.questions, message);
    return NULL;
}

/* Runs once the filter, which has a thread of its own, can run no more. */
static void send_questions(G_GNUC_UNUSED gpointer data)
{
    for (GSList *link = held.questions; link; link = link->next)
        g_dbus_connection_send_message(held.bus, link->data,
                                       G_DBUS_SEND_MESSAGE_FLAGS_PRESERVE_SERIAL, NULL, NULL);
    g_clear_slist(&held.questions, g_object_unref);
    g_clear_object(&held.bus);
}

static void on_reference(G_GNUC_UNUSED gpointer data, G_GNUC_UNUSED GObject *object,
                         gboolean is_last)
{
    if (is_last && held.filter) {
        g_dbus_connection_remove_filter(held.bus, held.filter);
        held.filter = 0;
    }
}

/* The indicator holds a reference to itself while it waits for the bus. */
static void hold_questions_until_connected(void)
{
    held.bus = g_bus_get_sync(G_BUS_TYPE_SESSION, NULL, NULL);
    if (held.bus)
        held.filter = g_dbus_connection_add_filter(held.bus, hold_question, NULL, send_questions);
    g_object_add_toggle_ref(G_OBJECT(indicator), on_reference, NULL);
    g_object_unref(indicator);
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
    hold_questions_until_connected();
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
