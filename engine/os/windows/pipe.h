/* Named pipes, which every stream is made of: no other kind can be waited for. Only this account
 * can open them, and only from this machine. Each function returns NULL and leaves the cause in
 * GetLastError() if it fails. */
#pragma once

#include "os/stream.h"
#include "os/windows/win32.h"

#define MS_PIPE_PREFIX "\\\\.\\pipe\\monosurf-"

/* A name that nobody could have guessed, and so taken first. */
char *ms_pipe_new_name(void);

/* An end for one client to connect to. The `first` claims the name. */
HANDLE ms_pipe_create(const char *name, gboolean first);

/* `flags` is FILE_FLAG_OVERLAPPED for a stream, or 0 for a child that reads it like a file. */
HANDLE ms_pipe_open(const char *name, DWORD flags);

/* Returns an end for a stream, and sets `other` to the other end, opened with `flags`. */
HANDLE ms_pipe_pair(DWORD flags, HANDLE *other, GError **error);

/* Takes over two pipe ends, which may be the same one. */
MsStream *ms_stream_new(HANDLE input, HANDLE output);
