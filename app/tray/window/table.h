/* A sortable table of JSON objects. A cell that holds a web address is a link. */
#pragma once

#include "base/json.h"

#include <gtk/gtk.h>

/* Takes over `rows`, an array. The table has a column for each field. */
GtkWidget *ms_table_new(const char *name, MsJson *rows);

/* Takes over `rows`, which have the same fields, and keeps the order and the place. */
void ms_table_set_rows(GtkWidget *table, MsJson *rows);

/* A copy of the rows, in the order shown. */
MsJson *ms_table_get_rows(GtkWidget *table);
