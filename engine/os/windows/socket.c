/* The file at a socket's path holds the name of a pipe. A pipe has no queue of callers, so a thread
 * answers them and keeps one. */
#include "os/socket.h"

#include "base/file.h"
#include "os/windows/account.h"
#include "os/windows/pipe.h"

#include <aclapi.h>

#define BUSY_SECONDS 10

struct MsListener {
    char *path;
    char *name;
    HANDLE door; /* the end that the next caller gets */
    HANDLE closing;
    GThread *thread;
    GAsyncQueue *callers; /* of MsStream */
    HANDLE has_callers;   /* changes under the queue's lock */
};

/* Returns FALSE once the listener is closing. One who has already left counts as a caller. */
static gboolean await_caller(MsListener *listener)
{
    g_auto(MsHandle) called = ms_event_new(FALSE);
    OVERLAPPED call = {.hEvent = called};
    if (ConnectNamedPipe(listener->door, &call) || GetLastError() != ERROR_IO_PENDING)
        SetEvent(called);
    if (WaitForMultipleObjects(2, (HANDLE[]){listener->closing, called}, FALSE, INFINITE) !=
        WAIT_OBJECT_0)
        return TRUE;
    CancelIoEx(listener->door, &call);
    WaitForSingleObject(called, INFINITE);
    return FALSE;
}

static gpointer answer_callers(gpointer data)
{
    MsListener *listener = data;
    while (listener->door && await_caller(listener)) {
        MsStream *caller = ms_stream_new(listener->door, listener->door);
        /* Before the caller can be closed: the name lasts only while it has an end. */
        listener->door = ms_pipe_create(listener->name, FALSE);
        g_async_queue_lock(listener->callers);
        g_async_queue_push_unlocked(listener->callers, caller);
        SetEvent(listener->has_callers);
        g_async_queue_unlock(listener->callers);
    }
    return NULL;
}

MsListener *ms_listener_new(const char *path, GError **error)
{
    g_autofree char *name = ms_pipe_new_name();
    g_auto(MsHandle) door = ms_pipe_create(name, TRUE);
    g_auto(MsHandle) file = door ? ms_handle_open(path, GENERIC_WRITE, CREATE_ALWAYS) : NULL;
    DWORD written = 0;
    if (!file || !WriteFile(file, name, strlen(name), &written, NULL)) {
        ms_fail_win32(error, GetLastError(), "unwritable", "cannot listen at %s", path);
        return NULL;
    }
    MsListener *listener = g_new(MsListener, 1);
    *listener = (MsListener){
        .path = g_strdup(path),
        .name = g_steal_pointer(&name),
        .door = g_steal_pointer(&door),
        .closing = ms_event_new(FALSE),
        .callers = g_async_queue_new_full((GDestroyNotify)ms_stream_free),
        .has_callers = ms_event_new(FALSE),
    };
    listener->thread = g_thread_new("listener", answer_callers, listener);
    return listener;
}

void ms_listener_free(MsListener *listener)
{
    ms_file_remove(listener->path, NULL);
    SetEvent(listener->closing);
    g_thread_join(listener->thread);
    ms_handle_close(listener->door);
    CloseHandle(listener->closing);
    CloseHandle(listener->has_callers);
    g_async_queue_unref(listener->callers);
    g_free(listener->name);
    g_free(listener->path);
    g_free(listener);
}

GPollFD ms_listener_source(const MsListener *listener)
{
    return ms_handle_source(listener->has_callers);
}

MsStream *ms_listener_accept(MsListener *listener)
{
    g_async_queue_lock(listener->callers);
    MsStream *caller = g_async_queue_try_pop_unlocked(listener->callers);
    if (g_async_queue_length_unlocked(listener->callers) == 0)
        ResetEvent(listener->has_callers);
    g_async_queue_unlock(listener->callers);
    return caller;
}

static char *read_name(const char *path)
{
    g_auto(MsHandle) file = ms_handle_open(path, GENERIC_READ, OPEN_EXISTING);
    char name[128] = "";
    DWORD length = 0;
    return file && ReadFile(file, name, sizeof name - 1, &length, NULL) &&
                   g_str_has_prefix(name, MS_PIPE_PREFIX)
               ? g_strdup(name)
               : NULL;
}

/* Any account can list the names of pipes, and take that of a listener that was killed. */
static gboolean is_ours(HANDLE pipe)
{
    PSID owner = NULL;
    g_auto(MsLocalMemory) descriptor = NULL;
    return GetSecurityInfo(pipe, SE_KERNEL_OBJECT, OWNER_SECURITY_INFORMATION, &owner, NULL, NULL,
                           NULL, &descriptor) == ERROR_SUCCESS &&
           ms_account_is(owner);
}

MsStream *ms_socket_connect(const char *path)
{
    g_autofree char *name = read_name(path);
    MsDeadline deadline = ms_deadline_in(BUSY_SECONDS);
    HANDLE pipe = NULL;
    while (name && !(pipe = ms_pipe_open(name, FILE_FLAG_OVERLAPPED)) &&
           GetLastError() == ERROR_PIPE_BUSY && !ms_deadline_passed(deadline))
        WaitNamedPipeA(name, ms_deadline_poll_timeout(deadline));
    if (pipe && is_ours(pipe))
        return ms_stream_new(pipe, pipe);
    ms_handle_close(pipe);
    return NULL;
}
