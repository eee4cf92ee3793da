#include "screen.h"

#include "base/error.h"
#include "base/text.h"
#include "os/cancel.h"
#include "os/library.h"
#include "os/terminal.h"

#include <locale.h>

#define NCURSES_NOMACROS
#include <curses.h>

#define KEY_WAIT_MS 1000
#define ESCAPE_WAIT_MS "50"
#define DELETE 127

#define FUNCTIONS(X)                                                                               \
    X(cbreak)                                                                                      \
    X(curs_set)                                                                                    \
    X(delscreen)                                                                                   \
    X(endwin)                                                                                      \
    X(getmaxx)                                                                                     \
    X(getmaxy)                                                                                     \
    X(keypad)                                                                                      \
    X(mvwaddstr)                                                                                   \
    X(newterm)                                                                                     \
    X(newwin)                                                                                      \
    X(noecho)                                                                                      \
    X(wattrset)                                                                                    \
    X(werase)                                                                                      \
    X(wgetch)                                                                                      \
    X(wrefresh)                                                                                    \
    X(wtimeout)
MS_LAZY_LIBRARY(curses, MS_LIBRARY_CURSES, FUNCTIONS)

struct MsScreen {
    SCREEN *terminal;
    WINDOW *window; /* as large as the terminal, which ncurses keeps so */
    MsCancel *cancel;
};

MsScreen *ms_screen_open(MsCancel *cancel, GError **error)
{
    if (!curses_load(error))
        return NULL;
    setlocale(LC_CTYPE, "");
    g_setenv("ESCDELAY", ESCAPE_WAIT_MS, FALSE);
    MsScreen screen = {.terminal = curses.newterm(NULL, stdout, stdin), .cancel = cancel};
    if (!screen.terminal) {
        ms_error_set(error, MS_ERROR_FAILED, "failed", "this terminal ($TERM) is not known");
        ms_error_set_hint(error, "Use `monosurf profile list`, and see `monosurf profile --help`");
        return NULL;
    }
    screen.window = curses.newwin(0, 0, 0, 0);
    curses.cbreak();
    curses.noecho();
    curses.curs_set(0);
    curses.keypad(screen.window, TRUE);
    curses.wtimeout(screen.window, KEY_WAIT_MS);
    return g_memdup2(&screen, sizeof screen);
}

void ms_screen_close(MsScreen *screen)
{
    curses.endwin();
    curses.delscreen(screen->terminal);
    g_free(screen);
}

int ms_screen_rows(const MsScreen *screen)
{
    return curses.getmaxy(screen->window);
}

int ms_screen_columns(const MsScreen *screen)
{
    return curses.getmaxx(screen->window);
}

void ms_screen_clear(MsScreen *screen)
{
    curses.werase(screen->window);
}

void ms_screen_put(MsScreen *screen, int row, MsStyle style, const char *text)
{
    static const attr_t attributes[] = {A_NORMAL, A_BOLD, A_DIM, A_REVERSE};
    guint columns = ms_screen_columns(screen);
    g_autoptr(GString) line = g_string_new(" ");
    ms_text_append_line(line, text);
    while (ms_text_width(line->str) > columns)
        g_string_truncate(line, g_utf8_prev_char(line->str + line->len) - line->str);
    g_string_append_printf(line, "%*s", (int)(columns - ms_text_width(line->str)), "");

    curses.wattrset(screen->window, (int)attributes[style]);
    curses.mvwaddstr(screen->window, row, 0, line->str);
}

void ms_screen_show(MsScreen *screen)
{
    curses.wrefresh(screen->window);
}

int ms_screen_read_key(MsScreen *screen)
{
    int key = ms_cancel_check(screen->cancel, NULL) ? curses.wgetch(screen->window) : ERR;
    if (!ms_cancel_check(screen->cancel, NULL) || !ms_terminal_is_attached(MS_STANDARD_INPUT))
        return MS_KEY_CLOSED;
    switch (key) {
    case KEY_UP:
        return MS_KEY_UP;
    case KEY_DOWN:
        return MS_KEY_DOWN;
    case KEY_ENTER:
        return MS_KEY_ENTER;
    case KEY_BACKSPACE:
    case DELETE:
    case '\b':
        return MS_KEY_ERASE;
    default:
        return key < 0 || key >= KEY_MIN ? MS_KEY_NONE : key;
    }
}
