/* The evidence that a call asks for: the console, the network log, its health and a HAR. */
#pragma once

#include "command/call.h"
#include "page/page.h"

typedef struct MsRecording MsRecording;

extern const MsParam ms_recording_params[];

/* If nothing is asked for, no function here costs anything. Free the recording
 * before its page. */
MsRecording *ms_recording_new(const MsCall *call, GError **error);
void ms_recording_free(MsRecording *recording);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsRecording, ms_recording_free)

gboolean ms_recording_is_wanted(const MsRecording *recording);

/* Before the page navigates. */
gboolean ms_recording_start(MsRecording *recording, MsPage *page, MsDeadline deadline,
                            GError **error);

/* Logs the requests that waited for their bodies. Fails if the log could not be written. */
gboolean ms_recording_catch_up(MsRecording *recording, MsDeadline deadline, GError **error);

/* Gives the page a bounded time to finish its requests and fall quiet, and then judges
 * --expect-no-errors. */
gboolean ms_recording_settle(MsRecording *recording, MsDeadline deadline, GError **error);

/* Writes and reports all that was recorded, however the visit ended. */
gboolean ms_recording_finish(MsRecording *recording, MsDeadline deadline, GError **error);
