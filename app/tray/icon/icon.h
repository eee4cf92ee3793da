/* The icon on the desktop's panel. The build picks one of the files beside this one. */
#pragma once

#include <gtk/gtk.h>

/* Call it before GTK, or any thread, has started. */
void ms_icon_prepare(void);

/* `image` is the path of an SVG file. `on_tray` is told whether a tray is there to show the icon:
 * once soon, and again on each change. The menu's items may change at any time. */
void ms_icon_show(GtkMenu *menu, const char *image, void (*on_tray)(gboolean present));

/* `image` is in the same folder as the first. `description` says in words what it shows. */
void ms_icon_set(const char *image, const char *description);
