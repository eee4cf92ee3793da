#include "os/echo.h"

#include "os/windows/win32.h"

void ms_echo_set(gboolean shown)
{
    HANDLE console = GetStdHandle(STD_INPUT_HANDLE);
    DWORD mode = 0;
    if (GetConsoleMode(console, &mode))
        SetConsoleMode(console, shown ? mode | ENABLE_ECHO_INPUT : mode & ~ENABLE_ECHO_INPUT);
}
