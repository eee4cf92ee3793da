/* Controls that pick one of the state's profiles or sites. */
#pragma once

#include <gtk/gtk.h>

/* A drop-down of values with labels that are cut short. */
GtkWidget *ms_choice_new(void);
void ms_choice_add(GtkWidget *choice, const char *value, const char *label);
/* Leaves the choice as it is for NULL or an unknown value, or takes the first if there is none. */
void ms_choice_set(GtkWidget *choice, const char *value);
/* NULL if there is nothing to choose. */
const char *ms_choice_get(GtkWidget *choice);

/* Lists the profiles as they are now. It keeps its choice, or else takes the default profile. */
void ms_choice_list_profiles(GtkWidget *choice);

/* A searchable list of the sites, which follows the state. With `plugins_only` it leaves out sites
 * that have just a login or a grant. It calls `chosen` when another site is chosen, or none. */
typedef struct MsSiteList MsSiteList;
MsSiteList *ms_site_list_new(GtkWidget *container, gboolean plugins_only, void (*chosen)(void));
const char *ms_site_list_get(const MsSiteList *list);
void ms_site_list_set(MsSiteList *list, const char *domain);
