/* The full-text index of the installed plugins. It follows their files by itself. */
#pragma once

#include "store/store.h"

/* Reads every plugin again, and returns how many are well-formed and so in the index; or -1. */
int ms_index_rebuild(MsStore *store, GError **error);

/* Returns {domain, description, tags, commands} for each site that has all the words of `query`,
 * best first. A word may be the start of one. No character is an operator. `limit` may be 0. */
MsJson *ms_index_search(MsStore *store, const char *query, guint limit, GError **error);
