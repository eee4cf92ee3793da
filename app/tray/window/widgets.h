/* The parts that pages and dialogs are made of. Every text is shown as it is, never as markup; only
 * a button's label, which is our own, has a mnemonic. `style` names a class of
 * assets/style.css, or is NULL. */
#pragma once

#include "model/notice.h"
#include "model/state.h"

#include <gtk/gtk.h>

#define MS_SPACE 6

/* These return `widget`, so that they nest. */
GtkWidget *ms_add(GtkWidget *container, GtkWidget *widget);
GtkWidget *ms_styled(GtkWidget *widget, const char *style);
/* Sets what a screen reader calls it. */
GtkWidget *ms_named(GtkWidget *widget, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Has a signal without parameters call `action` with copies of the arguments. */
GtkWidget *ms_bind(GtkWidget *widget, const char *signal, MsTrayAction *action, const char *profile,
                   const char *domain);

void ms_empty(GtkWidget *container);

/* Replaces a container's children by what `fill` adds, keeping the keyboard's place among them. */
void ms_refill(GtkWidget *container, void (*fill)(GtkWidget *container));

/* Calls `refresh` when `widget` comes into view, and on changes to `topics` while it is in view. */
void ms_follow(GtkWidget *widget, MsTopics topics, void (*refresh)(GtkWidget *widget));
/* The same, with ms_refill. */
void ms_follow_by_refilling(GtkWidget *container, MsTopics topics, void (*fill)(GtkWidget *));

GtkWidget *ms_hbox_new(int spaces);
GtkWidget *ms_vbox_new(int spaces);
GtkWidget *ms_scroller_new(GtkWidget *child);

/* Text that wraps, and text on one line that is cut short. */
GtkWidget *ms_text_new(const char *text, const char *style);
GtkWidget *ms_line_new(const char *text, const char *style);
GtkWidget *ms_badge_new(const char *text, const char *style);

GtkWidget *ms_button_new(const char *label, MsTrayAction *action, const char *profile,
                         const char *domain);
GtkWidget *ms_icon_button_new(const char *icon, const char *tooltip, MsTrayAction *action,
                              const char *profile);

/* A page that scrolls, and in it `column`, of a width that reads well. */
GtkWidget *ms_column_page_new(GtkWidget **column);

/* Adds a heading to a column, and returns the line that it is on, which can take a button. */
GtkWidget *ms_add_heading(GtkWidget *column, const char *title);
GtkWidget *ms_add_card(GtkWidget *column);

/* Adds a row to a card, and returns it, to take controls. `subtitle` may be NULL. */
GtkWidget *ms_add_row(GtkWidget *card, const char *title, const char *subtitle);

/* Adds a labelled line to a form. */
GtkWidget *ms_form_new(void);
GtkWidget *ms_add_field(GtkWidget *form, const char *label, GtkWidget *control);

/* Adds what stands in for content that is not there, and returns it, to take a button. */
GtkWidget *ms_add_placeholder(GtkWidget *container, const char *icon, const char *title,
                              const char *detail);
