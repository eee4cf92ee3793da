/* Child processes. A child has a session of its own, and shares no descriptor with the caller, so
 * it can hold neither a terminal nor a pipe that somebody waits on. */
#pragma once

#include "os/stream.h"

typedef struct MsProcess MsProcess;

typedef struct {
    const char *const *argv;
    const char *const *environment; /* NULL inherits */
    const char *log_path;           /* takes stdout and stderr, replaced; NULL discards them */
    /* If set, receives a stream that the child reads as descriptor 3 and writes as 4. */
    MsStream **stream;
} MsSpawn;

MsProcess *ms_process_spawn(const MsSpawn *spawn, GError **error);

/* In a child: its end of MsSpawn.stream, or NULL if it was given none. */
MsStream *ms_process_parent_stream(void);

/* Leaves a running process running. */
void ms_process_free(MsProcess *process);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsProcess, ms_process_free)

int ms_process_id(const MsProcess *process);

/* Becomes ready when the process has ended. */
GPollFD ms_process_source(const MsProcess *process);

/* Whether it ended by the deadline. */
gboolean ms_process_wait(MsProcess *process, MsDeadline deadline);

/* Of a process that has ended: its exit code, or a negative number for a crash. */
int ms_process_status(const MsProcess *process);

/* Names the signal, or on Windows the exception, of a status. NULL if it is no crash. */
char *ms_process_name_crash(int status);

/* Ends the process and its whole group at once, and waits for that. */
void ms_process_kill(MsProcess *process);

/* Runs a program to its end, and returns what it printed, or NULL. */
char *ms_process_output(const char *const *argv, MsDeadline deadline);

/* Takes hold of a process that is not a child, so that its id cannot come to mean another one.
 * Returns NULL if there is none. It has no status, and ms_process_kill spares its group. */
MsProcess *ms_process_find(int pid);

/* As Ctrl-C does. Chromium writes its cookies out on this signal, but not on SIGTERM. */
void ms_process_interrupt(MsProcess *process);

int ms_process_own_id(void);
