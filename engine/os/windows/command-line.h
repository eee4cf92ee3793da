#pragma once

#include <glib.h>

/* The command line that a program's C runtime splits into `argv`. It is not for cmd.exe. */
char *ms_command_line_join(const char *const *argv);
