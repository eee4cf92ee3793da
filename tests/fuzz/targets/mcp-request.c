#include "fuzz.h"

#include "command/mcp/message.h"
#include "command/mcp/tools.h"
#include "command/parse.h"
#include "session/confine.h"

/* Reads a tool's arguments as a call does, short of running it. */
static void check_arguments(const MsMcpMessage *message)
{
    MsConfinement confinement = {.folder = "/allowed"};
    MsHost host = {.confinement = &confinement};
    g_autoptr(MsCall) call = ms_call_new(&host);
    g_autoptr(GError) error = NULL;
    call->command = ms_tool_find(message->tool);
    if (!ms_call_parse_named(call, message->arguments, NULL, &error))
        return;
    g_autoptr(GPtrArray) params = ms_command_params(call->command, FALSE);
    for (guint i = 0; i < params->len; i++) {
        const MsParam *param = params->pdata[i];
        const char *value = ms_call_string(call, param->name);
        if (value && param->type == MS_PARAM_FILE)
            g_assert_true(g_str_has_prefix(value, "/allowed") && !strstr(value, "/../"));
    }
}

void ms_fuzz(const char *text, gsize length)
{
    g_autoptr(MsMcpMessage) message = ms_mcp_message_read(text, length);
    if (message->action == MS_MCP_CALL)
        check_arguments(message);
    if (message->action != MS_MCP_REPLY)
        return;
    g_autofree char *line = ms_json_print(message->reply, MS_JSON_COMPACT);
    ms_fuzz_assert_printable(line);
    g_assert_null(strchr(line, '\n'));
    const MsJson *reply = message->reply;
    g_assert_cmpint(!!ms_json_get(reply, "result") + !!ms_json_get(reply, "error") +
                        !!ms_json_get(reply, "method"),
                    ==, 1);
}
