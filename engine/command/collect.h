/* What `browse --collect` does with a page. */
#pragma once

#include "command/recording.h"

typedef struct MsCollection MsCollection;

extern const MsParam ms_collection_params[];

/* Checks the options and --output. Free the collection before its page. */
MsCollection *ms_collection_new(MsCall *call, const MsJson *fields, MsRecording *recording,
                                GError **error);
void ms_collection_free(MsCollection *collection);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsCollection, ms_collection_free)

/* Before the page navigates. */
void ms_collection_start(MsCollection *collection, MsPage *page);

/* Hands on each item as it comes, and reports why it stopped. The deadline holds only if the call
 * has a --timeout. `error` must not be NULL. */
gboolean ms_collection_run(MsCollection *collection, MsDeadline deadline, GError **error);
