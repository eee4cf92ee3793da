#include "cdp/channel.h"

#include "base/error.h"

#define READ_SIZE ((gsize)128 * 1024)

/* Text that is added at the end and used up from the front. */
typedef struct {
    GString *text;
    gsize used;
} Queue;

struct MsChannel {
    MsStream *stream;
    Queue inbox;
    Queue outbox;
    gsize searched; /* bytes after inbox.used that are known to hold no NUL */
    gboolean skipping;
};

/* Moves the rest to the front only when that is no more work than using it was, which keeps the
 * whole linear; and gives back the memory that one large message took. */
static void compact(Queue *queue)
{
    gsize rest = queue->text->len - queue->used;
    if (queue->used == 0 || rest > queue->used)
        return;
    if (queue->text->allocated_len > 4 * READ_SIZE) {
        g_autoptr(GString) large = queue->text;
        queue->text = g_string_new_len(large->str + queue->used, (gssize)rest);
    } else {
        g_string_erase(queue->text, 0, (gssize)queue->used);
    }
    queue->used = 0;
}

MsChannel *ms_channel_new(MsStream *stream)
{
    MsChannel *channel = g_new0(MsChannel, 1);
    channel->stream = stream;
    channel->inbox.text = g_string_new(NULL);
    channel->outbox.text = g_string_new(NULL);
    return channel;
}

void ms_channel_free(MsChannel *channel)
{
    ms_stream_free(channel->stream);
    g_string_free(channel->inbox.text, TRUE);
    g_string_free(channel->outbox.text, TRUE);
    g_free(channel);
}

GString *ms_channel_outbox(MsChannel *channel)
{
    return channel->outbox.text;
}

void ms_channel_end_message(MsChannel *channel)
{
    g_string_append_c(channel->outbox.text, '\0');
}

gsize ms_channel_backlog(const MsChannel *channel)
{
    return channel->outbox.text->len - channel->outbox.used;
}

void ms_channel_flush(MsChannel *channel)
{
    Queue *outbox = &channel->outbox;
    gsize backlog = ms_channel_backlog(channel);
    if (backlog == 0)
        return;
    gssize sent = ms_stream_write(channel->stream, outbox->text->str + outbox->used, backlog);
    outbox->used += sent < 0 ? backlog : (gsize)sent;
    compact(outbox);
}

gboolean ms_channel_receive(MsChannel *channel, GError **error)
{
    GString *text = channel->inbox.text;
    gsize held = text->len;
    g_string_set_size(text, held + READ_SIZE);
    gssize count = ms_stream_read(channel->stream, text->str + held, READ_SIZE);
    g_string_truncate(text, held + MAX(count, 0));
    return count >= 0 || ms_fail(error, MS_ERROR_BROWSER, "closed", "the connection was closed");
}

const char *ms_channel_next(MsChannel *channel, gsize *length, GError **error)
{
    Queue *inbox = &channel->inbox;
    for (;;) {
        const char *start = inbox->text->str + inbox->used;
        gsize held = inbox->text->len - inbox->used;
        const char *end = memchr(start + channel->searched, '\0', held - channel->searched);
        gsize size = end ? (gsize)(end - start) : held;

        gboolean newly_too_large = size > MS_CHANNEL_MAX_MESSAGE && !channel->skipping;
        gboolean skipped = channel->skipping || newly_too_large;
        inbox->used += end ? size + 1 : skipped ? size : 0;
        channel->searched = end || skipped ? 0 : size;
        channel->skipping = skipped && !end;

        if (newly_too_large)
            ms_error_set(error, MS_ERROR_FAILED, "too_large",
                         "the browser sent a message larger than the limit of %u MiB",
                         (guint)(MS_CHANNEL_MAX_MESSAGE / MS_MIB));
        if (newly_too_large || (end && !skipped)) {
            *length = size;
            return start;
        }
        if (!end) {
            compact(inbox);
            return NULL;
        }
    }
}

guint ms_channel_sources(const MsChannel *channel, GPollFD sources[MS_CHANNEL_SOURCES])
{
    sources[0] = ms_stream_readable(channel->stream);
    sources[1] = ms_stream_writable(channel->stream);
    return ms_channel_backlog(channel) > 0 ? 2 : 1;
}
