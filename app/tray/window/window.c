#include "window/window.h"

#include "actions.h"
#include "window/pages.h"
#include "window/widgets.h"

#define WIDTH 940
#define HEIGHT 640
#define LOGO_SIZE 128

static const struct {
    const char *name;
    const char *title;
    GtkWidget *(*create)(void);
} pages[] = {
    {"profiles", "Profiles", ms_profiles_page_new},
    {"sites", "Sites", ms_sites_page_new},
    {"run", "Run", ms_run_page_new},
    {"activity", "Activity", ms_activity_page_new},
    {"setup", "Set-up", ms_setup_page_new},
};

static struct {
    GtkWindow *window;
    GtkStack *stack;
    gboolean alone;
} ui;

static void follow_colour_scheme(GSettings *desktop)
{
    g_autofree char *scheme = g_settings_get_string(desktop, "color-scheme");
    g_object_set(gtk_settings_get_default(), "gtk-application-prefer-dark-theme",
                 g_str_equal(scheme, "prefer-dark"), NULL);
}

/* GTK 3 does not heed GNOME's switch for a dark style by itself. */
static void heed_dark_style(void)
{
    GSettingsSchemaSource *schemas = g_settings_schema_source_get_default();
    g_autoptr(GSettingsSchema) schema =
        schemas ? g_settings_schema_source_lookup(schemas, "org.gnome.desktop.interface", TRUE)
                : NULL;
    if (!schema || !g_settings_schema_has_key(schema, "color-scheme"))
        return;
    GSettings *desktop = g_settings_new_full(schema, NULL, NULL);
    g_signal_connect(desktop, "changed::color-scheme", G_CALLBACK(follow_colour_scheme), NULL);
    g_autofree char *scheme = g_settings_get_string(desktop, "color-scheme");
    if (!g_str_equal(scheme, "default"))
        follow_colour_scheme(desktop);
}

void ms_window_load_style(void)
{
    static GtkCssProvider *style;
    if (style)
        return;
    style = gtk_css_provider_new();
    gtk_css_provider_load_from_resource(style, "/monosurf/style.css");
    gtk_style_context_add_provider_for_screen(gdk_screen_get_default(), GTK_STYLE_PROVIDER(style),
                                              GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
    GtkIconTheme *icons = gtk_icon_theme_get_default();
    gtk_icon_theme_add_resource_path(icons, "/monosurf");
    g_autoptr(GdkPixbuf) logo = gtk_icon_theme_load_icon(icons, MS_LOGO, LOGO_SIZE, 0, NULL);
    if (logo)
        gtk_window_set_default_icon(logo);
    heed_dark_style();
}

static gboolean on_close(GtkWidget *window)
{
    if (ui.alone)
        ms_tray_quit(NULL, NULL);
    else
        gtk_widget_hide(window);
    return GDK_EVENT_STOP;
}

static gboolean on_key(GtkWindow *window, const GdkEventKey *event)
{
    GdkModifierType modifiers = event->state & gtk_accelerator_get_default_mod_mask();
    guint page = event->keyval - GDK_KEY_1;
    if (modifiers == GDK_MOD1_MASK && page < G_N_ELEMENTS(pages)) {
        gtk_stack_set_visible_child_name(ui.stack, pages[page].name);
        gtk_window_set_focus(window, NULL);
        gtk_widget_child_focus(gtk_stack_get_visible_child(ui.stack), GTK_DIR_TAB_FORWARD);
    } else if (modifiers == GDK_CONTROL_MASK && event->keyval == GDK_KEY_w) {
        gtk_window_close(window);
    } else if (modifiers == GDK_CONTROL_MASK && event->keyval == GDK_KEY_q) {
        ms_tray_quit(NULL, NULL);
    } else {
        return GDK_EVENT_PROPAGATE;
    }
    return GDK_EVENT_STOP;
}

static GtkWidget *header_new(void)
{
    GtkWidget *switcher = gtk_widget_new(GTK_TYPE_STACK_SWITCHER, "stack", ui.stack, NULL);
    GtkWidget *header = gtk_widget_new(GTK_TYPE_HEADER_BAR, "title", g_get_application_name(),
                                       "show-close-button", TRUE, "custom-title", switcher, NULL);
    gtk_widget_show_all(header);
    return header;
}

static void create(void)
{
    ms_window_load_style();
    ui.stack = GTK_STACK(gtk_widget_new(GTK_TYPE_STACK, "homogeneous", FALSE, NULL));
    for (gsize i = 0; i < G_N_ELEMENTS(pages); i++)
        gtk_stack_add_titled(ui.stack, pages[i].create(), pages[i].name, pages[i].title);
    /* A page without a title has no button in the switcher. */
    if (ms_window_is_first_run())
        gtk_stack_add_named(ui.stack, ms_welcome_page_new(), "welcome");

    ui.window = g_object_new(GTK_TYPE_WINDOW, "title", g_get_application_name(), "default-width",
                             WIDTH, "default-height", HEIGHT, NULL);
    gtk_window_set_titlebar(ui.window, header_new());
    GtkWidget *content = ms_add(GTK_WIDGET(ui.window), ms_vbox_new(0));
    ms_add(content, ms_notice_strip_new());
    ms_add(content, GTK_WIDGET(ui.stack));
    ms_add(content, ms_progress_strip_new());
    gtk_widget_show_all(content);
    if (ms_window_is_first_run())
        gtk_stack_set_visible_child_name(ui.stack, "welcome");
    g_signal_connect(ui.window, "delete-event", G_CALLBACK(on_close), NULL);
    g_signal_connect(ui.window, "key-press-event", G_CALLBACK(on_key), NULL);
}

static void show(const char *page, const char *startup_id)
{
    if (!ui.window)
        create();
    if (page)
        gtk_stack_set_visible_child_name(ui.stack, page);
    if (startup_id)
        gtk_window_set_startup_id(ui.window, startup_id);
    gtk_window_present(ui.window);
}

void ms_window_show(G_GNUC_UNUSED const char *profile, G_GNUC_UNUSED const char *domain)
{
    show(NULL, NULL);
}

void ms_window_show_setup(G_GNUC_UNUSED const char *profile, G_GNUC_UNUSED const char *domain)
{
    show("setup", NULL);
}

void ms_window_show_run(const char *profile, const char *domain)
{
    show("run", NULL);
    ms_run_page_choose(profile, domain);
}

void ms_window_raise(const char *startup_id)
{
    show(NULL, startup_id);
}

void ms_window_stand_alone(gboolean alone)
{
    ui.alone = alone;
    if (alone && !ms_window_if_shown())
        show(NULL, NULL);
}

GtkWindow *ms_window_if_shown(void)
{
    return ui.window && gtk_widget_get_visible(GTK_WIDGET(ui.window)) ? ui.window : NULL;
}

gboolean ms_window_is_in_front(void)
{
    return ms_window_if_shown() && gtk_window_is_active(ui.window);
}

gboolean ms_window_is_first_run(void)
{
    const MsJson *profiles = ms_state_get(MS_TOPIC_PROFILES);
    return profiles && !ms_json_first(profiles);
}
