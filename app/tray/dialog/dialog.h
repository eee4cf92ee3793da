/* What all dialogs share. There is at most one: a new one replaces it. None blocks. */
#pragma once

#include "model/job.h"
#include "window/widgets.h"

/* Begins a dialog, and returns the box for its content. `accepted` is called on its `verb`. */
GtkWidget *ms_dialog_begin(const char *title, const char *verb, void (*accepted)(void));

/* With `by_enter`, Enter accepts it. Otherwise Cancel has the focus, so that no stray key does. */
void ms_dialog_show(gboolean by_enter);

void ms_dialog_close(void);

/* Takes over `words`, and runs the command. The dialog closes, or shows why it failed. */
void ms_dialog_submit(GStrv words);

/* Takes over `words`. Once the command has succeeded, `loaded` gets its result, if the dialog is
 * still there. */
void ms_dialog_load(GStrv words, void (*loaded)(const MsJson *result));

void ms_dialog_show_error(const GError *error);
void ms_dialog_set_acceptable(gboolean acceptable);

/* Asks before an action that cannot be undone. */
void ms_dialog_confirm(const char *question, const char *detail, const char *verb,
                       MsTrayAction *action, const char *profile, const char *domain);
