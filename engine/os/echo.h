/* Whether the terminal on standard input shows what is typed. */
#pragma once

#include <glib.h>

void ms_echo_set(gboolean shown);
