/* The standard streams and the signals of a program. For programs, not for the engine. */
#pragma once

#include "os/cancel.h"

typedef enum {
    MS_STANDARD_INPUT,
    MS_STANDARD_OUTPUT,
    MS_STANDARD_ERROR,
} MsStandardStream;

gboolean ms_terminal_is_attached(MsStandardStream stream);

/* Becomes ready when there is input, or at its end. */
GPollFD ms_terminal_input_source(void);

/* Waits for input. Returns the bytes read, 0 at its end, or -1 with an error. */
gssize ms_terminal_read(void *buffer, gsize size, MsCancel *cancel, GError **error);

/* Writes all of `data`, unbuffered. The reason "closed_pipe" means that the reader has left. */
gboolean ms_terminal_write(MsStandardStream stream, const void *data, gsize size, MsCancel *cancel,
                           GError **error);

/* From now on Ctrl-C, a hang-up or a request to end triggers `cancel`, so that the program can
 * clean up, and a write to a closed pipe or past a size limit is an ordinary error. */
void ms_terminal_catch_signals(MsCancel *cancel);

/* Ends the program by the signal that was caught, as shells expect. Returns if there was none. */
void ms_terminal_raise_caught_signal(void);
