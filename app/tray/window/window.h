/* The one window. It is made when it is first shown, and closing it only hides it. */
#pragma once

#include "model/notice.h"

#include <gtk/gtk.h>

/* An icon's name. */
#define MS_LOGO "monosurf-running"

MsTrayAction ms_window_show;
MsTrayAction ms_window_show_setup;
/* Chooses the profile and the site, where they are not NULL. */
MsTrayAction ms_window_show_run;

/* For a second launch, whose `startup_id` (or NULL) lets the window take the focus. */
void ms_window_raise(const char *startup_id);

/* While there is no tray to come back from, the window shows, and closing it quits. */
void ms_window_stand_alone(gboolean alone);

/* NULL unless it is on the screen. */
GtkWindow *ms_window_if_shown(void);

gboolean ms_window_is_in_front(void);

/* Whether there is no profile yet, so that the window opens on its welcome. */
gboolean ms_window_is_first_run(void);

/* Must precede any window or dialog. */
void ms_window_load_style(void);
