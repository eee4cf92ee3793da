#include "window/widgets.h"

#define COLUMN_WIDTH 620
/* What a wrapping label asks for. It takes more where there is room. */
#define TEXT_WIDTH_CHARACTERS 44

typedef struct {
    MsTrayAction *action;
    char *profile;
    char *domain;
} Binding;

typedef struct {
    GtkWidget *widget;
    void (*refresh)(GtkWidget *widget);
    gboolean refills;
} Follower;

GtkWidget *ms_add(GtkWidget *container, GtkWidget *widget)
{
    gtk_container_add(GTK_CONTAINER(container), widget);
    return widget;
}

GtkWidget *ms_styled(GtkWidget *widget, const char *style)
{
    if (style)
        gtk_style_context_add_class(gtk_widget_get_style_context(widget), style);
    return widget;
}

GtkWidget *ms_named(GtkWidget *widget, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_autofree char *name = g_strdup_vprintf(format, values);
    va_end(values);
    atk_object_set_name(gtk_widget_get_accessible(widget), name);
    return widget;
}

static void call_binding(const Binding *binding)
{
    binding->action(binding->profile, binding->domain);
}

static void free_binding(gpointer data, G_GNUC_UNUSED GClosure *closure)
{
    g_autofree Binding *binding = data;
    g_free(binding->profile);
    g_free(binding->domain);
}

GtkWidget *ms_bind(GtkWidget *widget, const char *signal, MsTrayAction *action, const char *profile,
                   const char *domain)
{
    Binding binding = {action, g_strdup(profile), g_strdup(domain)};
    g_signal_connect_data(widget, signal, G_CALLBACK(call_binding),
                          g_memdup2(&binding, sizeof binding), free_binding, G_CONNECT_SWAPPED);
    return widget;
}

static void destroy(GtkWidget *widget, G_GNUC_UNUSED gpointer data)
{
    gtk_widget_destroy(widget);
}

void ms_empty(GtkWidget *container)
{
    gtk_container_foreach(GTK_CONTAINER(container), destroy, NULL);
}

static void collect_controls(GtkWidget *widget, gpointer controls)
{
    if (gtk_widget_get_can_focus(widget))
        g_ptr_array_add(controls, widget);
    else if (GTK_IS_CONTAINER(widget))
        gtk_container_foreach(GTK_CONTAINER(widget), collect_controls, controls);
}

void ms_refill(GtkWidget *container, void (*fill)(GtkWidget *container))
{
    g_autoptr(GPtrArray) controls = g_ptr_array_new();
    collect_controls(container, controls);
    guint place = 0;
    while (place < controls->len && !gtk_widget_is_focus(controls->pdata[place]))
        place++;
    gboolean had_focus = place < controls->len;

    ms_empty(container);
    fill(container);
    gtk_widget_show_all(container);

    g_ptr_array_set_size(controls, 0);
    collect_controls(container, controls);
    if (had_focus && controls->len > 0)
        gtk_widget_grab_focus(controls->pdata[MIN(place, controls->len - 1)]);
}

static void catch_up(const Follower *follower)
{
    if (follower->refills)
        ms_refill(follower->widget, follower->refresh);
    else
        follower->refresh(follower->widget);
}

static void catch_up_if_seen(gpointer follower)
{
    if (gtk_widget_get_mapped(((Follower *)follower)->widget))
        catch_up(follower);
}

static void follow(Follower wanted, MsTopics topics)
{
    Follower *follower = g_memdup2(&wanted, sizeof wanted);
    g_signal_connect_swapped(follower->widget, "map", G_CALLBACK(catch_up), follower);
    ms_state_observe(topics, catch_up_if_seen, follower);
}

void ms_follow(GtkWidget *widget, MsTopics topics, void (*refresh)(GtkWidget *widget))
{
    follow((Follower){widget, refresh, FALSE}, topics);
}

void ms_follow_by_refilling(GtkWidget *container, MsTopics topics, void (*fill)(GtkWidget *))
{
    follow((Follower){container, fill, TRUE}, topics);
}

GtkWidget *ms_hbox_new(int spaces)
{
    return gtk_box_new(GTK_ORIENTATION_HORIZONTAL, spaces * MS_SPACE);
}

GtkWidget *ms_vbox_new(int spaces)
{
    return gtk_box_new(GTK_ORIENTATION_VERTICAL, spaces * MS_SPACE);
}

GtkWidget *ms_scroller_new(GtkWidget *child)
{
    GtkWidget *scroller =
        gtk_widget_new(GTK_TYPE_SCROLLED_WINDOW, "expand", TRUE, "can-focus", FALSE, NULL);
    ms_add(scroller, child);
    if (!GTK_IS_SCROLLABLE(child)) {
        g_object_set(scroller, "hscrollbar-policy", GTK_POLICY_NEVER, NULL);
        /* So that Tab brings a control into view. */
        gtk_container_set_focus_vadjustment(
            GTK_CONTAINER(child),
            gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(scroller)));
    }
    return scroller;
}

GtkWidget *ms_text_new(const char *text, const char *style)
{
    return ms_styled(gtk_widget_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "wrap", TRUE,
                                    "wrap-mode", PANGO_WRAP_WORD_CHAR, "max-width-chars",
                                    TEXT_WIDTH_CHARACTERS, NULL),
                     style);
}

GtkWidget *ms_line_new(const char *text, const char *style)
{
    return ms_styled(gtk_widget_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "ellipsize",
                                    PANGO_ELLIPSIZE_END, "max-width-chars", TEXT_WIDTH_CHARACTERS,
                                    NULL),
                     style);
}

GtkWidget *ms_badge_new(const char *text, const char *style)
{
    GtkWidget *badge =
        gtk_widget_new(GTK_TYPE_LABEL, "label", text, "valign", GTK_ALIGN_CENTER, NULL);
    return ms_styled(ms_styled(badge, "badge"), style);
}

GtkWidget *ms_button_new(const char *label, MsTrayAction *action, const char *profile,
                         const char *domain)
{
    GtkWidget *button = gtk_button_new_with_mnemonic(label);
    g_object_set(button, "valign", GTK_ALIGN_CENTER, "halign", GTK_ALIGN_CENTER, NULL);
    return ms_bind(button, "clicked", action, profile, domain);
}

GtkWidget *ms_icon_button_new(const char *icon, const char *tooltip, MsTrayAction *action,
                              const char *profile)
{
    GtkWidget *button = gtk_button_new_from_icon_name(icon, GTK_ICON_SIZE_BUTTON);
    g_object_set(button, "valign", GTK_ALIGN_CENTER, "relief", GTK_RELIEF_NONE, NULL);
    gtk_widget_set_tooltip_text(button, tooltip);
    return ms_bind(ms_named(button, "%s", tooltip), "clicked", action, profile, NULL);
}

GtkWidget *ms_column_page_new(GtkWidget **column)
{
    *column = ms_vbox_new(2);
    g_object_set(*column, "halign", GTK_ALIGN_CENTER, "hexpand", FALSE, "width-request",
                 COLUMN_WIDTH, "margin", 3 * MS_SPACE, NULL);
    return ms_scroller_new(*column);
}

GtkWidget *ms_add_heading(GtkWidget *column, const char *title)
{
    GtkWidget *line = ms_add(column, ms_hbox_new(1));
    gtk_widget_set_margin_top(line, MS_SPACE);
    gtk_widget_set_hexpand(ms_add(line, ms_line_new(title, "heading")), TRUE);
    return line;
}

GtkWidget *ms_add_card(GtkWidget *column)
{
    return ms_add(column, ms_styled(ms_vbox_new(0), "card"));
}

GtkWidget *ms_add_row(GtkWidget *card, const char *title, const char *subtitle)
{
    g_autoptr(GList) earlier = gtk_container_get_children(GTK_CONTAINER(card));
    if (earlier)
        ms_add(card, gtk_separator_new(GTK_ORIENTATION_HORIZONTAL));
    GtkWidget *row = ms_add(card, ms_styled(ms_hbox_new(1), "entry-row"));
    GtkWidget *texts = ms_add(row, ms_vbox_new(0));
    g_object_set(texts, "hexpand", TRUE, "valign", GTK_ALIGN_CENTER, "margin-end", MS_SPACE, NULL);
    GtkWidget *labels[] = {ms_text_new(title, NULL),
                           subtitle ? ms_text_new(subtitle, "caption") : NULL};
    /* They take what the controls leave, so no row widens its column. */
    for (gsize i = 0; i < G_N_ELEMENTS(labels) && labels[i]; i++)
        g_object_set(ms_add(texts, labels[i]), "max-width-chars", 1, NULL);
    return row;
}

GtkWidget *ms_form_new(void)
{
    return gtk_widget_new(GTK_TYPE_GRID, "orientation", GTK_ORIENTATION_VERTICAL, "row-spacing",
                          MS_SPACE, "column-spacing", 2 * MS_SPACE, NULL);
}

GtkWidget *ms_add_field(GtkWidget *form, const char *label, GtkWidget *control)
{
    GtkWidget *name = ms_add(form, ms_styled(gtk_label_new(label), "dim-label"));
    g_object_set(name, "xalign", 1.0, "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 16,
                 "width-chars", 8, "mnemonic-widget", control, NULL);
    gtk_widget_set_hexpand(control, TRUE);
    gtk_grid_attach_next_to(GTK_GRID(form), control, name, GTK_POS_RIGHT, 1, 1);
    return GTK_IS_LABEL(control) ? control : ms_named(control, "%s", label);
}

GtkWidget *ms_add_placeholder(GtkWidget *container, const char *icon, const char *title,
                              const char *detail)
{
    GtkWidget *box = ms_add(container, ms_vbox_new(2));
    g_object_set(box, "expand", TRUE, "halign", GTK_ALIGN_CENTER, "valign", GTK_ALIGN_CENTER,
                 "margin", 2 * MS_SPACE, NULL);
    ms_add(box, ms_styled(gtk_widget_new(GTK_TYPE_IMAGE, "icon-name", icon, "pixel-size", 56, NULL),
                          "dim-label"));
    GtkWidget *labels[] = {ms_text_new(title, "title-medium"), ms_text_new(detail, NULL)};
    for (gsize i = 0; i < G_N_ELEMENTS(labels); i++)
        g_object_set(ms_add(box, labels[i]), "xalign", 0.5, "justify", GTK_JUSTIFY_CENTER, NULL);
    gtk_widget_set_margin_bottom(labels[1], MS_SPACE);
    return box;
}
