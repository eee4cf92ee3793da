/* The Chromium browsers on this machine. */
#pragma once

#include <glib.h>

#define MS_HEADLESS_SHELL "headless-shell"

typedef struct {
    char *path;
    /* "chrome", "chromium", "edge", "brave", "headless-shell" and so on; NULL if the path that a
     * user named does not tell. */
    const char *kind;
    const char *confinement; /* "snap", "flatpak" or NULL */
} MsBrowser;

typedef enum {
    MS_BROWSER_FOR_THROWAWAY, /* whichever starts fastest */
    MS_BROWSER_FOR_PROFILE,   /* one that can show a window and encrypts cookies, if there is one */
    MS_BROWSER_FOR_WINDOW,
} MsBrowserPurpose;

void ms_browser_free(MsBrowser *browser);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsBrowser, ms_browser_free)

/* Of MsBrowser, in the order that `monosurf browsers` numbers them. */
GPtrArray *ms_browser_list(void);

/* `choice` is a number from that list, a kind or a path; NULL picks the best for the purpose. */
MsBrowser *ms_browser_choose(const char *choice, MsBrowserPurpose purpose, GError **error);

/* Runs the program to ask. NULL if it does not say. */
char *ms_browser_version(const MsBrowser *browser);

/* The kind, which is never NULL here: where the path does not tell, the program is asked. */
const char *ms_browser_identify(const MsBrowser *browser);
