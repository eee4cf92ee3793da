/* An argument's "pattern": regular expressions for the forms that it takes, such as an id or a
 * pasted URL. Private to plugin/. `pattern` may be NULL. */
#pragma once

#include "plugin/plugin.h"

/* `place` is the argument's. */
gboolean ms_pattern_check(const MsJson *pattern, const char *place, GError **error);

gboolean ms_pattern_has_group(const MsJson *pattern, const char *name);

/* Matches the argument's value in `values`, and sets a value for each named group that took part.
 * What comes out of a URL is percent-decoded. No match is MS_ERROR_USAGE. */
gboolean ms_pattern_apply(const MsArg *arg, MsJson *values, GError **error);
