/* A plugin's commands as records of the command table, made at run time. */
#pragma once

#include "command/call.h"

/* Describes site commands in general, for the manual. */
extern const MsCommand ms_any_site_command;

/* The command `name` of the site that the user typed as `domain`. With no name, a command that
 * lists the site's commands. */
MsSiteCommand *ms_site_command_new(const char *domain, const char *name, GError **error);
void ms_site_command_free(MsSiteCommand *command);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsSiteCommand, ms_site_command_free)

const MsCommand *ms_site_command_record(const MsSiteCommand *command);

/* The names of all the commands of its site. */
GStrv ms_site_command_siblings(const MsSiteCommand *command);
