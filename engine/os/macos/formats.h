/* The text and binary formats of macOS. These make no system call, so every system tests them. */
#pragma once

#include <glib.h>

/* The arguments in a KERN_PROCARGS2 answer, or NULL if it is cut short or has none. */
GStrv ms_macos_parse_arguments(const char *answer, gsize size);

/* The team id in what `codesign --display --verbose` printed, or NULL. */
char *ms_macos_parse_team(const char *report);

/* A line for `security -i`, or NULL if one of `words` cannot be written there. It may hold a
 * secret, and no copy is left behind. */
char *ms_macos_security_line(const char *const *words);

/* The property list of a launch agent that runs `argv` at login. `home` may be NULL. */
char *ms_macos_launch_agent(const char *label, const char *const *argv, const char *home);

/* For a path within a Homebrew keg, the one that outlasts an upgrade. Else the same path. */
char *ms_macos_lasting_path(const char *path);
