/* Where the browser's downloads go while a step wants them. The setting is the whole browser's, so
 * it catches a person's downloads too; those are passed on to their download folder. Private to
 * keeper/. */
#pragma once

#include "keeper/relay.h"

typedef struct MsDownloads MsDownloads;

MsDownloads *ms_downloads_new(MsRelay *relay, gboolean shared);
void ms_downloads_free(MsDownloads *downloads);

/* From now on they go into `folder`, named by their ids. All sessions must name the same one. */
void ms_downloads_divert(MsDownloads *downloads, const char *folder);

/* Marks the download that an event announces as a step's. */
void ms_downloads_claim(MsDownloads *downloads, const MsJson *params);

/* Takes an event of the browser's own. */
void ms_downloads_handle_event(MsDownloads *downloads, const char *method, const MsJson *params);

/* Ends the diversion, if there is one, and drops what the steps have downloaded. */
void ms_downloads_restore(MsDownloads *downloads);
