/* libmonosurf: every MonoSurf command, inside your own program and under its name.
 *
 * The library installs no signal handler and never exits the process. One Monosurf runs one
 * command at a time; for several at once, give each thread its own. All text is UTF-8, and what a
 * callback is handed is valid until it returns. */
#ifndef MONOSURF_H
#define MONOSURF_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct Monosurf Monosurf;

typedef void (*MonosurfTextCallback)(const char *text, size_t length, void *data);

/* `code` is a stable word such as "timeout". `hint` may be empty. */
typedef void (*MonosurfErrorCallback)(const char *code, const char *message, const char *hint,
                                      void *data);

/* Help and hints call the program `name`, which may be several words, such as "mytool web". */
Monosurf *monosurf_new(const char *name);
void monosurf_free(Monosurf *monosurf);

/* Takes what the command would print, in its --format and perhaps in pieces. Without this
 * callback, output goes to stdout, and a person at the terminal may be asked questions. */
void monosurf_on_output(Monosurf *monosurf, MonosurfTextCallback callback, void *data);

/* Takes the command's result as JSON, whatever its --format, if it has one. With this callback
 * and none for output, nothing is printed, and a streamed result comes here line by line. */
void monosurf_on_result(Monosurf *monosurf, MonosurfTextCallback callback, void *data);

/* Without these callbacks, notes and errors go to stderr. */
void monosurf_on_note(Monosurf *monosurf, MonosurfTextCallback callback, void *data);
void monosurf_on_error(Monosurf *monosurf, MonosurfErrorCallback callback, void *data);

/* Runs a command line, without the program's name, and returns its exit code. */
int monosurf_run(Monosurf *monosurf, int argc, const char *const *argv);

/* Ends the command that is running, from any other thread. It fails with the code "cancelled". */
void monosurf_cancel(Monosurf *monosurf);

const char *monosurf_version(void);

#ifdef __cplusplus
}
#endif

#endif
