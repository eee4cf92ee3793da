/* The first line is a display's template, and the rest the items that a page gave. */
#include "fuzz.h"

#include "command/render.h"
#include "plugin/display.h"
#include "plugin/template.h"

void ms_fuzz(const char *text, G_GNUC_UNUSED gsize length)
{
    g_auto(GStrv) parts = g_strsplit(text, "\n", 2);
    if (g_strv_length(parts) < 2 || !g_utf8_validate(parts[0], -1, NULL))
        return;
    g_strfreev(ms_template_names(parts[0]));
    MsHost host = {0};
    g_autoptr(MsCall) call = ms_call_new(&host);
    if (!ms_call_return(call, ms_json_parse(parts[1], -1, MS_JSON_LENIENT, NULL)))
        return;
    if (ms_json_type(call->result) == MS_JSON_ARRAY)
        ms_display_append(ms_call_text(call), &(MsDisplay){parts[0], "depth"}, call->result);

    for (call->format = MS_FORMAT_TEXT; ms_format_names[call->format]; call->format++) {
        g_autoptr(GString) out = g_string_new(NULL);
        ms_render_result(out, call, TRUE);
        ms_fuzz_assert_printable(out->str);
    }
}
