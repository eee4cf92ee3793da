/* How times and lists stand in the store's columns. */
#pragma once

#include "base/json.h"

/* SQL for the present, with its fraction, and strftime's format for ISO 8601. */
#define MS_SQL_NOW "((julianday('now') - 2440587.5) * 86400)"
#define MS_SQL_ISO "'%Y-%m-%dT%H:%M:%SZ'"

char *ms_column_from_list(const char *const *list);
GStrv ms_column_to_list(const MsJson *row, const char *column);

/* Turns a list column into a JSON array, in each of `rows`. */
void ms_column_expand(MsJson *rows, const char *column);

MsJson *ms_list_to_json(const char *const *list);
