#include "command/report.h"

void ms_call_report(const MsCall *call, const char *kind, const MsJson *details, const char *text)
{
    g_autoptr(GString) line = g_string_new(NULL);
    if (call->format == MS_FORMAT_JSON || call->format == MS_FORMAT_JSONL)
        ms_json_write_format(line, "{%s:%p}", kind, details);
    else
        g_string_printf(line, "%s: %s", kind, text);
    if (call->host->report)
        call->host->report(call->host, line->str);
    else
        ms_host_note(call->host, "%s", line->str);
}
