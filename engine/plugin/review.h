/* What a person needs to know to trust a plugin. */
#pragma once

#include "plugin/plugin.h"
#include "plugin/review-text.h"

/* The domain, and then the others that its plugin may reach. `plugin` may be NULL. */
MsJson *ms_review_origins(const char *domain, const MsPlugin *plugin);

/* The names of its commands, or of those that need the write grant. `plugin` may be NULL. */
MsJson *ms_review_commands(const MsPlugin *plugin, gboolean acting_only);

/* {domain, origins, commands, writes, changes}. `changes` (plugin/changes.h) may be NULL. */
MsJson *ms_review_new(const MsPlugin *plugin, const MsJson *changes);

/* As above for a plugin that replaces `before`, which may be NULL. Adds "added" and "removed", each
 * {origins, commands, writes}. */
MsJson *ms_review_replacement(const MsPlugin *before, const MsPlugin *plugin);
