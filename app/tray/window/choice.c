#include "window/choosers.h"

#include "model/state.h"

/* The focus goes to a button inside the drop-down, which GTK leaves without a name. */
static void share_name(GtkWidget *part, gpointer choice)
{
    if (GTK_IS_BUTTON(part))
        g_object_bind_property(gtk_widget_get_accessible(choice), "accessible-name",
                               gtk_widget_get_accessible(part), "accessible-name",
                               G_BINDING_DEFAULT);
    else if (GTK_IS_CONTAINER(part))
        gtk_container_forall(GTK_CONTAINER(part), share_name, choice);
}

GtkWidget *ms_choice_new(void)
{
    GtkWidget *choice = gtk_combo_box_text_new();
    g_autoptr(GList) cells = gtk_cell_layout_get_cells(GTK_CELL_LAYOUT(choice));
    g_object_set(cells->data, "ellipsize", PANGO_ELLIPSIZE_END, "width-chars", 10,
                 "max-width-chars", 30, NULL);
    gtk_widget_set_valign(choice, GTK_ALIGN_CENTER);
    share_name(choice, choice);
    return choice;
}

void ms_choice_add(GtkWidget *choice, const char *value, const char *label)
{
    gtk_combo_box_text_append(GTK_COMBO_BOX_TEXT(choice), value, label);
}

void ms_choice_set(GtkWidget *choice, const char *value)
{
    if (value)
        gtk_combo_box_set_active_id(GTK_COMBO_BOX(choice), value);
    if (!ms_choice_get(choice))
        gtk_combo_box_set_active(GTK_COMBO_BOX(choice), 0);
}

const char *ms_choice_get(GtkWidget *choice)
{
    return gtk_combo_box_get_active_id(GTK_COMBO_BOX(choice));
}

void ms_choice_list_profiles(GtkWidget *choice)
{
    const MsJson *chosen = ms_state_profile(ms_choice_get(choice));
    gtk_combo_box_text_remove_all(GTK_COMBO_BOX_TEXT(choice));
    ms_json_foreach(profile, ms_state_get(MS_TOPIC_PROFILES)) {
        const char *name = ms_json_get_string(profile, "name");
        ms_choice_add(choice, name, name);
        if (!chosen && ms_json_get_boolean(profile, "default"))
            chosen = profile;
    }
    ms_choice_set(choice, ms_json_get_string(chosen, "name"));
    gtk_widget_set_sensitive(choice, ms_choice_get(choice) != NULL);
}
