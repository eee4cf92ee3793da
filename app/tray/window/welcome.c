#include "actions.h"
#include "dialog/dialogs.h"
#include "window/pages.h"
#include "window/widgets.h"
#include "window/window.h"

#define LOGO_SIZE 64

static GtkWidget *add_step(GtkWidget *column, const char *title, gboolean done)
{
    GtkWidget *heading = ms_add_heading(column, title);
    if (done)
        ms_add(heading, ms_badge_new("Done", "good"));
    return ms_add_card(column);
}

static GtkWidget *suggest_if(gboolean next, GtkWidget *button)
{
    return ms_styled(button, next ? "suggested-action" : NULL);
}

static void add_greeting(GtkWidget *column)
{
    GtkWidget *line = ms_add(column, ms_hbox_new(3));
    ms_add(line,
           gtk_widget_new(GTK_TYPE_IMAGE, "icon-name", MS_LOGO, "pixel-size", LOGO_SIZE, NULL));
    GtkWidget *texts = ms_add(line, ms_vbox_new(0));
    gtk_widget_set_valign(texts, GTK_ALIGN_CENTER);
    ms_add(texts, ms_line_new("Welcome to MonoSurf", "title-large"));
    ms_add(texts, ms_line_new("Use websites as commands, with your own login.", NULL));
}

static void fill(GtkWidget *column)
{
    const MsJson *profile = ms_json_first(ms_state_get(MS_TOPIC_PROFILES));
    const MsJson *login = ms_json_first(ms_state_get(MS_TOPIC_LOGINS));
    const char *domain = ms_json_get_string(login, "domain");
    add_greeting(column);

    GtkWidget *card = add_step(column, "1. Create a Profile", profile != NULL);
    GtkWidget *row =
        ms_add_row(card, profile ? ms_json_get_string(profile, "name") : "A browser of its own",
                   "It keeps your logins, apart from your everyday browser.");
    if (!profile)
        ms_add(row, suggest_if(TRUE, ms_button_new("_Create…", ms_dialog_new_profile, NULL, NULL)));

    ms_setup_fill_extension(add_step(column, "2. Add the Extension, If You Want to Sync", FALSE));

    row = ms_add_row(add_step(column, "3. Log In to a Site", login != NULL),
                     login ? domain : "Your first login",
                     "Use a browser window, or Sync from your browser.");
    ms_add(row, ms_button_new("_Sync", ms_tray_sync, NULL, NULL));
    ms_add(row,
           suggest_if(profile && !login, ms_button_new("_Log In…", ms_dialog_log_in, NULL, NULL)));

    GtkWidget *leave =
        ms_button_new(login ? "_Run a Command" : "Skip, and _Run a Command", ms_window_show_run,
                      ms_json_get_string(login, "profile"), domain);
    gtk_widget_set_margin_top(ms_add(column, suggest_if(login != NULL, leave)), MS_SPACE);
}

GtkWidget *ms_welcome_page_new(void)
{
    GtkWidget *column = NULL;
    GtkWidget *page = ms_column_page_new(&column);
    ms_follow_by_refilling(column, MS_TOPIC_PROFILES | MS_TOPIC_LOGINS | MS_TOPIC_BRIDGE, fill);
    return page;
}
