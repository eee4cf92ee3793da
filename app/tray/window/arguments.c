#include "window/arguments.h"

#include "command/words.h"
#include "window/widgets.h"
#include "wording.h"

#define LONGEST_HELP 120

static char *key_of(const MsJson *arg)
{
    return g_strconcat("argument ", ms_json_get_string(arg, "name"), NULL);
}

static char *prompt_for(const MsJson *arg)
{
    const char *help = ms_json_get_string(arg, "help");
    g_autofree char *fallback = ms_json_to_text(ms_json_get(arg, "default"));
    g_autofree char *need = *fallback ? g_strconcat("default: ", fallback, NULL)
                            : ms_json_get_boolean(arg, "required") ? g_strdup("required")
                                                                   : g_strdup("optional");
    g_autofree char *prompt = help ? g_strdup_printf("%s (%s)", help, need) : g_strdup(need);
    return ms_word_shorten(prompt, LONGEST_HELP);
}

static GtkWidget *control_new(const MsJson *arg, GtkWidget *run_button)
{
    if (ms_row_has(arg, "type", "boolean")) {
        const char *help = ms_json_get_string(arg, "help");
        GtkWidget *box = gtk_widget_new(GTK_TYPE_CHECK_BUTTON, "active",
                                        ms_json_get_boolean(arg, "default"), NULL);
        ms_add(box, ms_line_new(help, NULL));
        return box;
    }
    g_autofree char *prompt = prompt_for(arg);
    GtkWidget *entry = gtk_widget_new(GTK_TYPE_ENTRY, "placeholder-text", prompt, NULL);
    gtk_widget_set_tooltip_text(entry, prompt);
    g_signal_connect_swapped(entry, "activate", G_CALLBACK(gtk_button_clicked), run_button);
    return entry;
}

void ms_arguments_add(GtkWidget *form, const MsJson *args, GtkWidget *run_button)
{
    ms_json_foreach(arg, args) {
        g_autofree char *key = key_of(arg);
        GtkWidget *control = control_new(arg, run_button);
        g_object_set_data(G_OBJECT(form), key, control);
        ms_add_field(form, ms_json_get_string(arg, "name"), control);
    }
}

static MsJson *read_text(const MsJson *arg, const char *text, GError **error)
{
    MsParam param = {.type = ms_row_has(arg, "type", "integer")  ? MS_PARAM_INTEGER
                             : ms_row_has(arg, "type", "number") ? MS_PARAM_NUMBER
                                                                 : MS_PARAM_TEXT};
    MsJson *value = ms_param_read(&param, text, error);
    if (!value)
        g_prefix_error(error, "%s: ", ms_json_get_string(arg, "name"));
    return value;
}

MsJson *ms_arguments_read(GtkWidget *form, const MsJson *args, GError **error)
{
    g_autoptr(MsJson) values = ms_json_new_object();
    ms_json_foreach(arg, args) {
        g_autofree char *key = key_of(arg);
        gpointer control = g_object_get_data(G_OBJECT(form), key);
        if (GTK_IS_ENTRY(control) && !*gtk_entry_get_text(control))
            continue;
        MsJson *value = GTK_IS_ENTRY(control)
                            ? read_text(arg, gtk_entry_get_text(control), error)
                            : ms_json_build("%i", gtk_toggle_button_get_active(control));
        if (!value)
            return NULL;
        ms_json_set(values, ms_json_get_string(arg, "name"), value);
    }
    return g_steal_pointer(&values);
}
