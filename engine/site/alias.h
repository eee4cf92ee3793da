/* A bundled site's second name. sites/aliases.json maps each to a plugin that has it as an origin.
 * Other plugins get no say in this, or one could capture a name whose login is not its own. */
#pragma once

#include <glib.h>

/* As ms_domain_parse, but an alias with no plugin of its own gives the site that it stands for. */
char *ms_site_name_parse(const char *text, GError **error);
