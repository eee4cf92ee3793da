/* A registry's list of plugins. Its server searches it, and so does a client, since a copy on a
 * plain web server cannot. The list is not signed: it says what to ask for, not what to trust. */
#pragma once

#include "plugin/plugin.h"

/* {domain, version, source, publisher, description, tags}, cut to a size that suits a list. */
MsJson *ms_listing_entry(const MsPlugin *plugin, const MsJson *claims);

/* An entry matches a query if its text contains each of the query's terms. */
char *ms_listing_text(const MsJson *entry);
GStrv ms_listing_terms(const char *query);
gboolean ms_listing_matches(const MsJson *entry, const char *const *terms);
