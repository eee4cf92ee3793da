#include "base/host.h"

void ms_host_note(const MsHost *host, const char *format, ...)
{
    if (!host->note)
        return;
    va_list values;
    va_start(values, format);
    g_autofree char *text = g_strdup_vprintf(format, values);
    va_end(values);
    host->note(host, text);
}

void ms_host_progress(const MsHost *host, const char *format, ...)
{
    if (!host->progress)
        return;
    va_list values;
    va_start(values, format);
    g_autofree char *text = g_strdup_vprintf(format, values);
    va_end(values);
    host->progress(host, text);
}

gboolean ms_host_confirm(const MsHost *host, const char *format, ...)
{
    if (!host->ask)
        return FALSE;
    va_list values;
    va_start(values, format);
    g_autofree char *text = g_strdup_vprintf(format, values);
    va_end(values);

    g_autofree char *question = g_strconcat(text, " [y/N] ", NULL);
    g_autofree char *answer = host->ask(host, question);
    return answer && (g_ascii_strcasecmp(g_strstrip(answer), "y") == 0 ||
                      g_ascii_strcasecmp(answer, "yes") == 0);
}
