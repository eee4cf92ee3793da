/* The engine never prints or prompts. It reaches the person through the program that hosts it. */
#pragma once

#include <glib.h>

typedef struct MsCancel MsCancel;
typedef struct MsConfinement MsConfinement;
typedef struct MsHost MsHost;
typedef struct MsSharedBrowser MsSharedBrowser;
typedef struct MsSpare MsSpare;

/* Any member may be NULL. Text handed to a callback can come from a page: show it as text. */
struct MsHost {
    /* Ends the work early, from any thread (os/cancel.h). */
    MsCancel *cancel;
    /* Says that the person is done, to a command that waits for them: Enter, or a button. Called
     * once, when the wait begins. The host keeps the switch. */
    MsCancel *(*await_done)(const MsHost *host);
    /* Takes output, which may come bit by bit. */
    gboolean (*write)(const MsHost *host, const char *text, gsize length, GError **error);
    /* Shows progress or a remark, apart from the result. */
    void (*note)(const MsHost *host, const char *text);
    /* Shows a finding about a page, such as a console message, as it is. Without this callback it
     * becomes a note. */
    void (*report)(const MsHost *host, const char *text);
    /* Shows how far the work has come, in place of the last such line; "" takes that away. */
    void (*progress)(const MsHost *host, const char *text);
    /* Returns the line that the person answers, or NULL if they gave none or cancelled. Without
     * this callback there is nobody to ask. */
    char *(*ask)(const MsHost *host, const char *question);
    /* Returns the text that an argument of "-" stands for. */
    char *(*read_input)(const MsHost *host, GError **error);
    /* Waits for more of that input. Returns the bytes read, 0 at its end or once `stop` is
     * triggered, or -1 with an error. */
    gssize (*read)(const MsHost *host, void *buffer, gsize size, MsCancel *stop, GError **error);
    /* Lets the person manage profiles on a whole screen, until they leave it. */
    gboolean (*show_profiles)(const MsHost *host, GError **error);
    /* Commands that would each launch a throwaway browser use this one (keeper/shared.h). */
    MsSharedBrowser *shared_browser;
    /* A command takes its tab from here, and leaves it here (session/spare.h). */
    MsSpare *spare;
    /* Set when the command is an agent's, not the person's (session/confine.h). */
    const MsConfinement *confinement;
    gpointer data;
};

void ms_host_note(const MsHost *host, const char *format, ...) G_GNUC_PRINTF(2, 3);

void ms_host_progress(const MsHost *host, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* TRUE only if there is a person to ask, and they say yes. */
gboolean ms_host_confirm(const MsHost *host, const char *format, ...) G_GNUC_PRINTF(2, 3);
