/* The menu under the icon. */
#pragma once

#include <gtk/gtk.h>

/* It follows the state for as long as the program runs. */
GtkMenu *ms_menu_new(void);
