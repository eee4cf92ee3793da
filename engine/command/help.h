/* Help for a terminal, and the pieces that the manual shares with it. */
#pragma once

#include "command/command.h"

#define MS_TAGLINE "use websites as commands, with your own login"
#define MS_SITE_USAGE "DOMAIN COMMAND [ARG...]"

/* For the commands "help" and "version", which every program has. */
extern const MsParam ms_help_params[];
gboolean ms_help_run(MsCall *call, GError **error);
gboolean ms_help_run_version(MsCall *call, GError **error);

void ms_help_append_command(GString *out, const MsCommand *command);

/* A term, and beside it a text that is wrapped to the width of a terminal. */
void ms_help_append_entry(GString *out, const char *term, const char *text);

/* Such as "sites sign [DOMAIN]". */
char *ms_help_usage(const MsCommand *command);

/* Such as "--wait SELECTOR". */
char *ms_help_param_term(const MsParam *param);

/* The parameter's help, with its choices, default and variable. */
char *ms_help_param_text(const MsParam *param);
