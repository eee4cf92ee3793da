#include "command/program.h"

#include "command/help.h"

#define MS_FAMILY(name) extern const MsFamily ms_##name##_family;
#include "families.inc"
#undef MS_FAMILY

#define MS_FAMILY(name) &ms_##name##_family,
static const MsFamily *families[] = {
#include "families.inc"
    NULL,
};

const MsProgram ms_program = {
    .name = "monosurf",
    .help_opening = "MonoSurf: " MS_TAGLINE ".\n\n"
                    "Usage: monosurf " MS_SITE_USAGE " [OPTION...]\n"
                    "       monosurf COMMAND [ARG...] [OPTION...]\n",
    .help_closing = "\nExamples:\n"
                    "  monosurf news.ycombinator.com top --limit 5\n"
                    "  monosurf news.ycombinator.com search rust --json\n"
                    "  monosurf browse example.com --markdown\n\n"
                    "Add --help to any command. `monosurf DOMAIN` lists a site's commands, "
                    "and `monosurf docs` the manual.\n",
    .families = families,
    .runs_sites = TRUE,
};
