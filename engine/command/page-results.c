#include "command/page-results.h"

#include "base/file.h"
#include "page/script.h"

gboolean ms_call_evaluate(MsCall *call, MsPage *page, const char *script, MsDeadline deadline,
                          GError **error)
{
    if (!ms_call_return(call, ms_page_evaluate(page, script, NULL, deadline, error)))
        return FALSE;
    if (call->format != MS_FORMAT_TEXT)
        return TRUE;
    call->verbatim = TRUE;
    if (ms_json_type(call->result) == MS_JSON_MISSING)
        ms_call_say(call, "undefined");
    else if (ms_json_string(call->result))
        g_string_append_c(g_string_append(ms_call_text(call), ms_json_string(call->result)), '\n');
    else
        ms_json_write_format(ms_call_text(call), "%p\n", call->result);
    return TRUE;
}

gboolean ms_save_capture(GBytes *bytes, const char *path, GError **error)
{
    g_autoptr(GBytes) owned = bytes;
    return owned &&
           ms_file_export(path, g_bytes_get_data(owned, NULL), g_bytes_get_size(owned), error);
}
