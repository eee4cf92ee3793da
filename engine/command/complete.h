/* Shell completion, which asks the program itself, so that it knows the installed plugins. */
#pragma once

#include <glib.h>

/* `words` is a command line up to and including the word being typed. Appends what that word could
 * become, one on each line; or nothing, where the shell should offer files. */
void ms_complete_append(GString *out, const char *const *words);
