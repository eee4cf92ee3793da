/* Text that people read or type. */
#pragma once

#include <glib.h>

/* Appends `text` so that a terminal only shows it: line breaks become \n, tabs stay, and every
 * other control character becomes U+FFFD. */
void ms_text_append_printable(GString *out, const char *text);

/* As above, on one line: line breaks and tabs become spaces. */
void ms_text_append_line(GString *out, const char *text);

/* Appends `text` unchanged but for the characters that start a terminal's escape sequences. */
void ms_text_append_unescapable(GString *out, const char *text);

/* The columns that a line takes on a terminal. */
guint ms_text_width(const char *text);

/* The one of `names` (NULL-terminated) that `typed` was most likely meant to be, or NULL. */
const char *ms_text_nearest(const char *typed, const char *const *names);

/* For sorting an array of strings. */
int ms_text_compare_indirect(gconstpointer a, gconstpointer b);

/* Replaces an owned string by a copy of `value`. */
void ms_text_assign(char **target, const char *value);
