/* The fields for a site command's arguments. `args` is as `monosurf DOMAIN --json` lists them. */
#pragma once

#include "base/json.h"

#include <gtk/gtk.h>

/* Adds a field for each argument to an ms_form_new. Enter in one clicks `run_button`. */
void ms_arguments_add(GtkWidget *form, const MsJson *args, GtkWidget *run_button);

/* What has been filled in, by name, or NULL if a value is not of its argument's type. */
MsJson *ms_arguments_read(GtkWidget *form, const MsJson *args, GError **error);
