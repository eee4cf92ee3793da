#include "command/doctor.h"

#include "base/error.h"

void ms_doctor_report(MsCall *call, const char *check, const GError *failure, const char *format,
                      ...)
{
    va_list values;
    va_start(values, format);
    g_autofree char *detail =
        failure ? g_strdup(failure->message) : g_strdup_vprintf(format, values);
    va_end(values);
    const char *fix = failure ? ms_error_get_hint(failure) : NULL;
    if (failure && !fix)
        fix = "Check that the path is yours, can be written, and has room";

    ms_json_append(call->result, ms_json_build("{'check':%s,'ok':%i,'detail':%s,'fix':%s}", check,
                                               !failure, detail, fix));
    ms_call_say(call, "%-6s %s: %s", failure ? "[FAIL]" : "[ok]", check, detail);
    if (fix)
        ms_call_say(call, "       fix: %s", fix);
}
