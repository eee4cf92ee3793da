/* The steps of a site command. */
#pragma once

#include "page/page.h"
#include "plugin/plugin.h"

/* Fails if the command holds an action that cannot run, so that none of them does. */
gboolean ms_actions_check(const MsPluginCommand *command, GError **error);

/* An array with {step, action, value} for each, as it would run with `args`. */
MsJson *ms_actions_describe(const MsPluginCommand *command, const MsJson *args);

/* Runs them in order, each at most once. `acted` is set once one may have changed something.
 * `error` must not be NULL. */
gboolean ms_actions_run(MsPage *page, const MsPluginCommand *command, const MsJson *args,
                        MsDeadline deadline, gboolean *acted, GError **error);
