/* The grammar of a command line, before it is known which command it is for. */
#pragma once

#include "command/command.h"

/* "-", "-5" and "- a list item" are not options. */
gboolean ms_word_is_option(const char *word);

/* The parameter that an option such as --name, --name=value or -n names among `params`, or NULL.
 * An option of MonoSurf's comes before a plugin's argument of the same name. */
const MsParam *ms_word_find_param(const char *word, GPtrArray *params);

/* The index of the first word from `start` on that is neither an option nor an option's value, or
 * of the NULL that ends `argv`. */
guint ms_words_next_positional(const char *const *argv, guint start);

/* Converts what was typed for a parameter. */
MsJson *ms_param_read(const MsParam *param, const char *text, GError **error);

/* How help and errors name a parameter: URL or --wait. */
char *ms_param_label(const MsParam *param);
