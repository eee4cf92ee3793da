/* The steps of a site command. Private to site/. `error` must not be NULL. */
#pragma once

#include "site/visit.h"

/* Fails if the command holds an action that cannot run, so that none of them does. */
gboolean ms_actions_check(const MsPluginCommand *command, GError **error);

/* Appends {step, action, value, ran} for each, as a dry run with `args` leaves it. */
void ms_actions_describe(MsJson *steps, const MsPluginCommand *command, const MsJson *args);

/* Runs those from `start` to before `end`, each at most once. `acted` is set once one may have
 * changed something. */
gboolean ms_actions_run(const MsVisit *visit, guint start, guint end, gboolean *acted,
                        GError **error);

/* Waits until the action could run, and does not run it. */
gboolean ms_actions_aim(const MsVisit *visit, guint index, GError **error);
