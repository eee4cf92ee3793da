#include "command/call.h"

#include "base/error.h"
#include "base/text.h"
#include "command/help.h"
#include "command/parse.h"
#include "command/site-command.h"

MsCall *ms_call_new(const MsHost *host)
{
    MsCall *call = g_new0(MsCall, 1);
    call->host = host;
    call->values = ms_json_new_object();
    call->plugin_values = ms_json_new_object();
    return call;
}

void ms_call_free(MsCall *call)
{
    g_clear_pointer(&call->site, ms_site_command_free);
    ms_json_free(call->values);
    ms_json_free(call->plugin_values);
    ms_json_free(call->result);
    if (call->text)
        g_string_free(call->text, TRUE);
    g_clear_pointer(&call->picture, g_bytes_unref);
    g_free(call);
}

gboolean ms_call_run(MsCall *call, const char *const *argv, GError **error)
{
    if (!ms_call_parse(call, argv, error))
        return FALSE;
    if (ms_call_flag(call, "help")) {
        ms_help_append_command(ms_call_text(call), call->command);
        return TRUE;
    }
    if (call->command->run(call, error))
        return TRUE;
    if (ms_error_is(*error, "usage") && !ms_error_get_hint(*error))
        ms_call_hint_help(call, error);
    return FALSE;
}

gboolean ms_call_is_about_usage(const MsCall *call)
{
    static const char *const paths[] = {"help",   "docs",         "sites help",
                                        "doctor", "profile list", NULL};
    gboolean lists_site = call->site && !strchr(call->command->path, ' ');
    return lists_site || ms_call_flag(call, "help") || g_strv_contains(paths, call->command->path);
}

const MsJson *ms_call_value(const MsCall *call, const char *name)
{
    return ms_json_get(call->values, name);
}

const char *ms_call_string(const MsCall *call, const char *name)
{
    return ms_json_get_string(call->values, name);
}

gboolean ms_call_flag(const MsCall *call, const char *name)
{
    return ms_json_get_boolean(call->values, name);
}

double ms_call_number(const MsCall *call, const char *name)
{
    return ms_json_get_number(call->values, name, 0);
}

gboolean ms_call_return(MsCall *call, MsJson *result)
{
    ms_json_free(call->result);
    call->result = result;
    return result != NULL;
}

GString *ms_call_text(MsCall *call)
{
    if (!call->text)
        call->text = g_string_new(NULL);
    return call->text;
}

void ms_call_say(MsCall *call, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_string_append_vprintf(ms_call_text(call), format, values);
    va_end(values);
    g_string_append_c(call->text, '\n');
}

gboolean ms_call_emit(MsCall *call, const MsJson *item, const char *line, GError **error)
{
    g_autoptr(GString) out = g_string_new(NULL);
    if (line && call->format == MS_FORMAT_TEXT)
        ms_text_append_printable(out, line);
    else
        ms_json_write(out, item, MS_JSON_COMPACT);
    g_string_append_c(out, '\n');
    return !call->host->write || call->host->write(call->host, out->str, out->len, error);
}
