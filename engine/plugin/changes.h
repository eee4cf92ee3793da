/* What differs between two versions of a plugin, for a person who is asked to trust the new one. */
#pragma once

#include "base/json.h"

/* Returns an array of lines such as `commands.top.url: "/" -> "/news"`. */
MsJson *ms_plugin_changes(const MsJson *before, const MsJson *after);
