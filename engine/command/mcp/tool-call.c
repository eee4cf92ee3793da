#include "command/mcp/tool-call.h"

#include "base/error.h"
#include "command/parse.h"
#include "command/render.h"
#include "command/site-command.h"
#include "session/confine.h"
#include "site/page-grant.h"

static gboolean check_names(const MsCommand *tool, const MsJson *arguments, GError **error)
{
    ms_json_foreach(argument, arguments) {
        if (g_strv_contains(tool->for_agents, ms_json_key(argument)))
            continue;
        g_autofree char *known = g_strjoinv(", ", (GStrv)tool->for_agents);
        return ms_fail(error, MS_ERROR_USAGE, "usage", "the tool has no argument \"%s\"; it has %s",
                       ms_json_key(argument), *known ? known : "none");
    }
    return TRUE;
}

/* Takes the site and the command's name out of `values`. */
static gboolean select_site_command(MsCall *call, const MsCommand *tool, MsJson *values,
                                    GError **error)
{
    g_autoptr(MsJson) site = ms_json_take(values, "site");
    g_autoptr(MsJson) name = ms_json_take(values, "command");
    gboolean runs = g_strv_contains(tool->for_agents, "command");
    if (!ms_json_string(site) || (runs && !ms_json_string(name)))
        return ms_fail(error, MS_ERROR_USAGE, "usage", "\"%s\" is missing, or is not a string",
                       ms_json_string(site) ? "command" : "site");
    call->site = ms_site_command_new(ms_json_string(site), ms_json_string(name), error);
    if (!call->site)
        return FALSE;
    call->command = ms_site_command_record(call->site);
    call->format = MS_FORMAT_JSON;
    /* A client may run a tool that is marked read-only without asking the person. */
    return call->command->effect == MS_EFFECT_READS || tool->effect == MS_EFFECT_CHANGES ||
           ms_fail(error, MS_ERROR_USAGE, "usage", "`%s` acts on the site, so it needs site_write",
                   call->command->path);
}

static gboolean prepare(MsCall *call, const MsCommand *tool, const MsJson *arguments,
                        const MsToolTerms *terms, GError **error)
{
    g_autoptr(MsJson) values = arguments ? ms_json_copy(arguments) : ms_json_new_object();
    call->command = tool;
    if (!check_names(tool, values, error) ||
        (!tool->run && !select_site_command(call, tool, values, error)))
        return FALSE;
    g_autoptr(MsJson) plugin_values = call->site ? ms_json_take(values, "args") : NULL;
    if (plugin_values && ms_json_type(plugin_values) != MS_JSON_OBJECT)
        return ms_fail(error, MS_ERROR_USAGE, "usage", "\"args\" must be an object");

    if (ms_json_get(terms->options, "cdp-url") && ms_command_takes(call->command, "session"))
        return ms_fail(
            error, MS_ERROR_USAGE, "usage",
            "steps cannot drive a browser at --cdp-url; use browse or a site's commands");
    ms_json_foreach(option, terms->options)
        if (ms_command_takes(call->command, ms_json_key(option)) &&
            !ms_json_get(values, ms_json_key(option)))
            ms_json_set(values, ms_json_key(option), ms_json_copy(option));
    return ms_call_parse_named(call, values, plugin_values, error);
}

static void keep_note(const MsHost *host, const char *text)
{
    g_string_append_printf(host->data, "note: %s\n", text);
}

/* Errors and notes quote the page too, so all of it goes inside a tag that no page can guess. */
static char *compose_text(const MsCall *call, const GString *notes, const GError *error)
{
    GString *text = g_string_new(NULL);
    if (error)
        g_string_append_printf(text, "Failed: %s (exit %d)\n", ms_error_get_reason(error),
                               ms_error_get_code(error));
    guint32 tag = g_random_int();
    g_string_append_printf(text, "<untrusted-%08x>\n", tag);
    ms_render_result(text, call, FALSE);
    g_string_append(text, notes->str);
    if (error)
        g_string_append_printf(text, "error: %s\n", error->message);
    if (error && ms_error_get_hint(error))
        g_string_append_printf(text, "hint: %s\n", ms_error_get_hint(error));
    g_string_append_printf(text, "</untrusted-%08x>", tag);
    return g_string_free(text, FALSE);
}

static void add_content(MsJson *result, MsJson *block, const char *field, const char *value)
{
    ms_json_set(block, field, ms_json_new_string(value));
    ms_json_append(ms_json_get(result, "content"), block);
}

MsJson *ms_tool_call(const MsCommand *tool, const MsJson *arguments, const MsToolTerms *terms,
                     MsCancel *cancel)
{
    g_autoptr(GString) notes = g_string_new(NULL);
    MsConfinement confinement = {
        .access = tool->effect == MS_EFFECT_READS ? MS_ACCESS_READ : MS_ACCESS_WRITE,
        .folder = terms->folder,
        .check_grant = ms_page_grant_check,
    };
    MsHost host = {.cancel = cancel,
                   .note = keep_note,
                   .shared_browser = terms->browser,
                   .confinement = &confinement,
                   .data = notes};
    g_autoptr(MsCall) call = ms_call_new(&host);
    g_autoptr(GError) error = NULL;
    if (prepare(call, tool, arguments, terms, &error))
        call->command->run(call, &error);

    MsJson *result = ms_json_build("{'content':[],'isError':%i}", error != NULL);
    g_autofree char *text = compose_text(call, notes, error);
    g_clear_pointer(&call->result, ms_json_free); /* before the text is copied */
    add_content(result, ms_json_build("{'type':'text'}"), "text", text);
    if (call->picture) {
        g_autofree char *data =
            g_base64_encode(g_bytes_get_data(call->picture, NULL), g_bytes_get_size(call->picture));
        add_content(result, ms_json_build("{'type':'image','mimeType':'image/png'}"), "data", data);
    }
    return result;
}
