/* Where this platform keeps Chromium browsers. */
#pragma once

#include <glib.h>

typedef struct {
    const char *kind;
    /* A program on PATH, or an absolute path. A leading ~ is the home folder, $PLAYWRIGHT and
     * $PUPPETEER are those tools' caches, and a * matches within one name. */
    const char *pattern;
} MsBrowserPlace;

/* In order of preference, and ended by a NULL kind. */
extern const MsBrowserPlace ms_browser_places[];

/* The programs that a place holds, newest version first. */
GStrv ms_browser_place_search(const MsBrowserPlace *place);

/* With links resolved, so that two names for one program compare equal. */
char *ms_browser_real_path(const char *program);

/* "snap" or "flatpak" if the program runs in such a container, or else NULL. */
const char *ms_browser_confinement(const char *program);

/* Who signed the program, or NULL where the system has no such thing. */
char *ms_browser_signing_identity(const char *program);
