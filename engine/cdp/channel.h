/* Messages over a stream, each ended by a NUL: the framing of Chromium's debugging pipe, of the
 * keeper's socket, and of the WebSocket relay. Nothing here blocks. */
#pragma once

#include "base/file.h"
#include "os/stream.h"

#define MS_CHANNEL_MAX_MESSAGE (256 * MS_MIB)

typedef struct MsChannel MsChannel;

/* Takes over the stream. */
MsChannel *ms_channel_new(MsStream *stream);
void ms_channel_free(MsChannel *channel);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsChannel, ms_channel_free)

/* Append a message's text to the outbox, and then end it. */
GString *ms_channel_outbox(MsChannel *channel);
void ms_channel_end_message(MsChannel *channel);

/* The bytes that are still to be sent. */
gsize ms_channel_backlog(const MsChannel *channel);

/* Sends what the stream will take now. A dead peer shows when receiving. */
void ms_channel_flush(MsChannel *channel);

/* Reads what has arrived. Fails with the reason "closed" once the peer is gone. */
gboolean ms_channel_receive(MsChannel *channel, GError **error);

/* The next whole message, valid until the next call on this channel, or NULL. Of a message past the
 * limit just the start is returned, with the error "too_large"; the rest is skipped. */
const char *ms_channel_next(MsChannel *channel, gsize *length, GError **error);

/* Fills in what to wait for, and returns how many sources that is. */
#define MS_CHANNEL_SOURCES 2
guint ms_channel_sources(const MsChannel *channel, GPollFD sources[MS_CHANNEL_SOURCES]);
