/* The program whose command line this is. program.c describes monosurf; a program with other
 * commands defines ms_program itself, and the linker then leaves that file out. */
#pragma once

#include "command/command.h"

typedef struct {
    const char *name;
    const char *help_opening;
    const char *help_closing;
    const MsFamily **families; /* in any order, and ended by NULL */
    gboolean runs_sites;       /* a first word that looks like a domain selects a plugin */
} MsProgram;

extern const MsProgram ms_program;
