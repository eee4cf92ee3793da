/* A harvest's --output: one JSON object on each line. */
#pragma once

#include "base/json.h"

typedef struct MsItemFile MsItemFile;

/* Refuses a file that exists, unless it is to `resume`. Then it adds the ms_harvest_key of each
 * item there to `known`, and drops a last line that was cut short. The items must have the parsed
 * `fields`. A new file is made only for its first item. */
MsItemFile *ms_item_file_open(const char *path, gboolean resume, const MsJson *fields,
                              const char *key, GHashTable *known, GError **error);
void ms_item_file_close(MsItemFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsItemFile, ms_item_file_close)

/* With no item, only makes sure that the file exists. */
gboolean ms_item_file_add(MsItemFile *file, const MsJson *item, GError **error);
