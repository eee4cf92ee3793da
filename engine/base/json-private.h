/* What lies behind base/json.h, for the files of base/. */
#pragma once

#include "base/json.h"

/* As ms_json_parse, but it packs nothing. */
MsJson *ms_json_parse_tree(const char *text, gsize length, MsJsonRules rules, GError **error);

/* Parses leniently, and packs the arrays of at least `least_bytes`. NULL if there are none, or the
 * text is not JSON. */
MsJson *ms_json_parse_packed(const char *text, gsize length, gsize least_bytes);

/* The members of a packed array, each as a line of compact JSON; NULL for any other value. */
char *ms_json_packed_lines(const MsJson *value);
