/* The part of the Run page that shows how the latest command ended. There is one. */
#pragma once

#include "model/task.h"

#include <gtk/gtk.h>

GtkWidget *ms_results_new(void);

/* Takes over `result`. `origin` says where it came from, such as "example.com search".
 * `remark` is what the command said besides, or NULL. */
void ms_results_show(const char *origin, MsJson *result, const char *remark, gboolean wrote);

void ms_results_show_failure(const GError *error, const char *profile, const char *domain,
                             gboolean writes);

void ms_results_show_invitation(void);
void ms_results_show_placeholder(const char *icon, const char *title, const char *detail);
