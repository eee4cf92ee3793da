/* A terminal's whole screen, as lines of text and keys; the only door to ncurses. */
#pragma once

#include "base/host.h"

typedef struct MsScreen MsScreen;

typedef enum {
    MS_STYLE_PLAIN,
    MS_STYLE_BOLD,
    MS_STYLE_DIM,
    MS_STYLE_SELECTED,
} MsStyle;

/* Any other key is its character. */
enum {
    MS_KEY_NONE = -1, /* time passed, or the size changed */
    MS_KEY_CLOSED = -2,
    MS_KEY_UP = -3,
    MS_KEY_DOWN = -4,
    MS_KEY_ERASE = -5,
    MS_KEY_ENTER = '\n',
    MS_KEY_ESCAPE = 27,
};

MsScreen *ms_screen_open(MsCancel *cancel, GError **error);
void ms_screen_close(MsScreen *screen);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsScreen, ms_screen_close)

int ms_screen_rows(const MsScreen *screen);
int ms_screen_columns(const MsScreen *screen);
void ms_screen_clear(MsScreen *screen);

/* Text that does not fit is cut off. */
void ms_screen_put(MsScreen *screen, int row, MsStyle style, const char *text);
void ms_screen_show(MsScreen *screen);

/* Waits up to a second. */
int ms_screen_read_key(MsScreen *screen);
