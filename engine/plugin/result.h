/* A command's "shape": the fields that each of its items has. */
#pragma once

#include "base/json.h"

/* Checks the declaration in the command at `place`. NULL declares nothing. */
gboolean ms_result_check_shape(const MsJson *shape, const char *place, GError **error);

/* NULL if each item has the shape, and otherwise words for the first that does not. */
char *ms_result_find_flaw(const MsJson *shape, const MsJson *items);
