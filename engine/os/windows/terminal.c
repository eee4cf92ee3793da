/* The standard streams are used through their handles, so no line break is ever translated. A
 * console is given UTF-16, whatever its code page. */
#include "os/terminal.h"

#include "os/windows/win32.h"

#define BLOCK_SIZE 16384
#define END_OF_INPUT_KEY 0x1a /* Ctrl-Z */

/* Neither an inherited pipe nor a console's next line can be waited for, so a thread reads a block
 * whenever one is `wanted`. The block is the thread's until it is `filled`. */
typedef struct {
    HANDLE wanted;
    HANDLE filled;
    gboolean asked;
    DWORD cause; /* of a failure */
    DWORD length;
    DWORD used;
    char block[BLOCK_SIZE];
} Input;

static MsCancel *cancel_on_signal;
static int caught_signal;

static HANDLE handle_of(MsStandardStream stream)
{
    static const DWORD names[] = {STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE};
    return GetStdHandle(names[stream]);
}

gboolean ms_terminal_is_attached(MsStandardStream stream)
{
    DWORD mode = 0;
    return GetConsoleMode(handle_of(stream), &mode);
}

static gboolean read_console(Input *input)
{
    /* A unit of UTF-16 takes at most three bytes. */
    WCHAR typed[BLOCK_SIZE / 3];
    DWORD count = 0;
    /* Ctrl-C ends a read with nothing, which must not pass for the end of the input. */
    while (count == 0)
        if (!ReadConsoleW(handle_of(MS_STANDARD_INPUT), typed, G_N_ELEMENTS(typed), &count, NULL) &&
            GetLastError() != ERROR_OPERATION_ABORTED)
            return FALSE;
    if (typed[0] != END_OF_INPUT_KEY)
        input->length = WideCharToMultiByte(CP_UTF8, 0, typed, (int)count, input->block, BLOCK_SIZE,
                                            NULL, NULL);
    return TRUE;
}

/* An empty write at the other end, as .NET's make, is not the end of a pipe. */
static gboolean read_file(Input *input)
{
    HANDLE file = handle_of(MS_STANDARD_INPUT);
    while (ReadFile(file, input->block, BLOCK_SIZE, &input->length, NULL))
        if (input->length > 0 || !GetNamedPipeInfo(file, NULL, NULL, NULL, NULL))
            return TRUE;
    return GetLastError() == ERROR_BROKEN_PIPE || GetLastError() == ERROR_HANDLE_EOF;
}

static gpointer serve_input(gpointer data)
{
    Input *input = data;
    while (WaitForSingleObject(input->wanted, INFINITE) == WAIT_OBJECT_0) {
        ResetEvent(input->wanted);
        input->length = input->used = 0;
        gboolean done =
            ms_terminal_is_attached(MS_STANDARD_INPUT) ? read_console(input) : read_file(input);
        input->cause = done ? ERROR_SUCCESS : GetLastError();
        SetEvent(input->filled);
    }
    return NULL;
}

static gpointer start_input(G_GNUC_UNUSED gpointer data)
{
    Input *input = g_new0(Input, 1);
    input->wanted = ms_event_new(FALSE);
    input->filled = ms_event_new(FALSE);
    g_thread_unref(g_thread_new("input", serve_input, input));
    return input;
}

static Input *ask_for_input(void)
{
    static GOnce started = G_ONCE_INIT;
    Input *input = g_once(&started, start_input, NULL);
    if (g_atomic_int_compare_and_exchange(&input->asked, FALSE, TRUE))
        SetEvent(input->wanted);
    return input;
}

/* Good until the next read. */
GPollFD ms_terminal_input_source(void)
{
    return ms_handle_source(ask_for_input()->filled);
}

gssize ms_terminal_read(void *buffer, gsize size, MsCancel *cancel, GError **error)
{
    Input *input = ask_for_input();
    GPollFD filled = ms_handle_source(input->filled);
    if (!ms_wait(&filled, 1, cancel, MS_NO_DEADLINE, error))
        return -1;
    if (input->cause) {
        ms_fail_win32(error, input->cause, "unreadable", "cannot read standard input");
        return -1;
    }
    gsize count = MIN(size, input->length - input->used);
    memcpy(buffer, input->block + input->used, count);
    SecureZeroMemory(input->block + input->used, count);
    input->used += count;
    if (input->used == input->length) {
        ResetEvent(input->filled);
        g_atomic_int_set(&input->asked, FALSE);
    }
    return (gssize)count;
}

static gboolean write_console(HANDLE console, const char *text, gsize size)
{
    DWORD mode = 0;
    GetConsoleMode(console, &mode);
    SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    g_autofree WCHAR *wide = g_new(WCHAR, size);
    DWORD length = MultiByteToWideChar(CP_UTF8, 0, text, (int)size, wide, (int)size);
    return WriteConsoleW(console, wide, length, &length, NULL);
}

/* The length of the next block of `text`, which does not end within a character. */
static gsize block_length(const char *text, gsize size)
{
    const char *last = size > BLOCK_SIZE ? g_utf8_find_prev_char(text, text + BLOCK_SIZE) : NULL;
    return last && last > text ? (gsize)(last - text) : MIN(size, BLOCK_SIZE);
}

gboolean ms_terminal_write(MsStandardStream stream, const void *data, gsize size, MsCancel *cancel,
                           GError **error)
{
    HANDLE output = handle_of(stream);
    gboolean console = ms_terminal_is_attached(stream);
    for (gsize done = 0; done < size;) {
        const char *block = (const char *)data + done;
        DWORD count = block_length(block, size - done);
        if (console ? !write_console(output, block, count)
                    : !WriteFile(output, block, count, &count, NULL)) {
            DWORD cause = GetLastError();
            gboolean left = cause == ERROR_NO_DATA || cause == ERROR_BROKEN_PIPE ||
                            cause == ERROR_PIPE_NOT_CONNECTED;
            return ms_fail_win32(error, cause, left ? "closed_pipe" : "unwritable",
                                 "cannot write the output");
        }
        done += count;
        if (done < size && !ms_cancel_check(cancel, error))
            return FALSE;
    }
    return TRUE;
}

/* Runs in a thread of its own. Declining a second Ctrl-C ends the program at once. */
static BOOL WINAPI on_signal(DWORD kind)
{
    gboolean first = g_atomic_int_compare_and_exchange(&caught_signal, FALSE, TRUE);
    ms_cancel_trigger(cancel_on_signal);
    /* When its console closes, a program lives until this returns, or for five seconds. */
    if (kind == CTRL_CLOSE_EVENT)
        Sleep(INFINITE);
    return first;
}

void ms_terminal_catch_signals(MsCancel *cancel)
{
    cancel_on_signal = cancel;
    SetConsoleCtrlHandler(on_signal, TRUE);
}

void ms_terminal_raise_caught_signal(void)
{
    if (g_atomic_int_get(&caught_signal))
        ExitProcess(STATUS_CONTROL_C_EXIT);
}
