/* Windows tells when a transfer has ended, not when one could begin. So each direction has a buffer
 * and at most one transfer under way, and is ready whenever it has none. */
#include "os/windows/pipe.h"

#define BUFFER_SIZE ((gsize)64 * 1024)

typedef struct {
    HANDLE pipe;
    OVERLAPPED transfer;
    gboolean under_way;
    gboolean broken;
    DWORD length; /* what the last transfer moved */
    DWORD used;   /* of input: how much of that has been handed on */
    char buffer[BUFFER_SIZE];
} Direction;

struct MsStream {
    Direction input;
    Direction output;
};

MsStream *ms_stream_new(HANDLE input, HANDLE output)
{
    MsStream *stream = g_new0(MsStream, 1);
    stream->input.pipe = input;
    stream->input.transfer.hEvent = ms_event_new(TRUE);
    stream->output.pipe = output;
    stream->output.transfer.hEvent = ms_event_new(TRUE);
    return stream;
}

gboolean ms_stream_pair(MsStream **first, MsStream **second, GError **error)
{
    HANDLE other = NULL;
    HANDLE pipe = ms_pipe_pair(FILE_FLAG_OVERLAPPED, &other, error);
    if (!pipe)
        return FALSE;
    *first = ms_stream_new(pipe, pipe);
    *second = ms_stream_new(other, other);
    return TRUE;
}

/* Takes what ReadFile or WriteFile returned. */
static void note_start(Direction *direction, BOOL done)
{
    direction->under_way = done || GetLastError() == ERROR_IO_PENDING;
    direction->broken = !direction->under_way;
    direction->length = direction->used = 0;
    if (direction->broken)
        SetEvent(direction->transfer.hEvent);
}

/* Returns whether no transfer is under way any more. */
static gboolean settle(Direction *direction, gboolean wait)
{
    if (!direction->under_way)
        return TRUE;
    if (!GetOverlappedResult(direction->pipe, &direction->transfer, &direction->length, wait)) {
        if (GetLastError() == ERROR_IO_INCOMPLETE)
            return FALSE;
        direction->broken = TRUE;
        direction->length = 0;
    }
    direction->under_way = FALSE;
    return TRUE;
}

static gpointer close_when_written(gpointer data)
{
    g_autofree MsStream *stream = data;
    settle(&stream->output, TRUE);
    CloseHandle(stream->input.transfer.hEvent);
    CloseHandle(stream->output.transfer.hEvent);
    CloseHandle(stream->input.pipe);
    if (stream->output.pipe != stream->input.pipe)
        CloseHandle(stream->output.pipe);
    return NULL;
}

void ms_stream_free(MsStream *stream)
{
    if (stream->input.under_way)
        CancelIoEx(stream->input.pipe, &stream->input.transfer);
    settle(&stream->input, TRUE);
    /* What a write has accepted must still arrive. */
    if (settle(&stream->output, FALSE))
        close_when_written(stream);
    else
        g_thread_unref(g_thread_new("pipe", close_when_written, stream));
}

static void read_ahead(Direction *input)
{
    if (!input->under_way && !input->broken && input->used == input->length)
        note_start(input,
                   ReadFile(input->pipe, input->buffer, BUFFER_SIZE, NULL, &input->transfer));
}

gssize ms_stream_read(MsStream *stream, void *buffer, gsize size)
{
    Direction *input = &stream->input;
    read_ahead(input);
    if (!settle(input, FALSE))
        return 0;
    if (input->broken)
        return -1;
    gsize count = MIN(size, input->length - input->used);
    memcpy(buffer, input->buffer + input->used, count);
    input->used += count;
    read_ahead(input);
    return (gssize)count;
}

gssize ms_stream_write(MsStream *stream, const void *data, gsize size)
{
    Direction *output = &stream->output;
    gsize done = 0;
    while (done < size && settle(output, FALSE) && !output->broken) {
        DWORD count = MIN(size - done, BUFFER_SIZE);
        memcpy(output->buffer, (const char *)data + done, count);
        note_start(output, WriteFile(output->pipe, output->buffer, count, NULL, &output->transfer));
        done += count;
    }
    return output->broken ? -1 : (gssize)done;
}

GPollFD ms_stream_readable(const MsStream *stream)
{
    return ms_handle_source(stream->input.transfer.hEvent);
}

GPollFD ms_stream_writable(const MsStream *stream)
{
    return ms_handle_source(stream->output.transfer.hEvent);
}
