#include "os/echo.h"

#include <termios.h>
#include <unistd.h>

void ms_echo_set(gboolean shown)
{
    struct termios mode;
    if (tcgetattr(STDIN_FILENO, &mode) != 0)
        return;
    /* Enter still moves to the next line. */
    mode.c_lflag = (mode.c_lflag & ~(tcflag_t)(ECHO | ECHONL)) | (shown ? ECHO : ECHONL);
    tcsetattr(STDIN_FILENO, TCSANOW, &mode);
}
