#include "os/introduction.h"

#include "os/process.h"

char *ms_browser_introduction(const char *program, MsDeadline deadline)
{
    return ms_process_output((const char *[]){program, "--version", NULL}, deadline);
}
