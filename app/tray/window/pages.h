/* The window's parts. Each is made once. */
#pragma once

#include "model/notice.h"

#include <gtk/gtk.h>

GtkWidget *ms_profiles_page_new(void);
GtkWidget *ms_sites_page_new(void);
GtkWidget *ms_run_page_new(void);
GtkWidget *ms_activity_page_new(void);
GtkWidget *ms_setup_page_new(void);
GtkWidget *ms_welcome_page_new(void);

MsTrayAction ms_run_page_choose;

/* Adds the rows that set the extension up to a card. */
void ms_setup_fill_extension(GtkWidget *card);

/* Above the pages, the newest notice; below them, what is going on. */
GtkWidget *ms_notice_strip_new(void);
GtkWidget *ms_progress_strip_new(void);
