#include "base/error.h"
#include "command/mcp/server.h"
#include "command/session-params.h"
#include "keeper/shared.h"

static gboolean check_options(const MsCall *call, GError **error)
{
    const char *folder = ms_call_string(call, "files");
    if (!call->host->read || !call->host->write)
        return ms_fail(error, MS_ERROR_USAGE, "usage", "`mcp` needs standard input and output");
    if (folder && !g_file_test(folder, G_FILE_TEST_IS_DIR))
        return ms_fail(error, MS_ERROR_USAGE, "usage", "--files: %s is not a folder", folder);
    return TRUE;
}

static MsJson *options_for_tools(const MsCall *call)
{
    MsJson *options = ms_json_copy(call->values);
    /* Then the profile is only the environment's. */
    if (ms_call_flag(call, "ephemeral") || ms_call_value(call, "cdp-url"))
        ms_json_free(ms_json_take(options, "profile"));
    return options;
}

static gboolean serve(MsCall *call, GError **error)
{
    if (!check_options(call, error))
        return FALSE;
    const char *files = ms_call_string(call, "files");
    g_autofree char *folder = files ? g_canonicalize_filename(files, NULL) : NULL;
    g_autoptr(MsJson) options = options_for_tools(call);
    g_autoptr(MsSharedBrowser) browser = ms_shared_browser_new();
    MsToolTerms terms = {options, folder, browser};
    return ms_mcp_serve(call->host, &terms, error);
}

static const MsParam mcp_params[] = {
    {"files", MS_PARAM_FILE, "FOLDER", "Let tools upload from this folder and save to it"},
    {"session", MS_PARAM_TEXT, "NAME", "Share the tabs of this step session, and leave them open"},
    {"insecure", MS_PARAM_FLAG, NULL, "Accept any TLS certificate"},
    {0},
};

static const MsCommand commands[] = {
    {
        .path = "mcp",
        .summary = "Serve site commands, browse and the steps to an AI agent, on standard streams",
        .details = "The options apply to every call, and no tool can change them. In a profile, "
                   "each call needs the grant of the page's site. See `monosurf docs mcp`.",
        .params = {mcp_params, ms_session_params},
        .examples = MS_EXAMPLES("mcp", "mcp --profile work --files ~/agent"),
        .effect = MS_EFFECT_CHANGES,
        .run = serve,
    },
    {0},
};

const MsFamily ms_mcp_family = {"Pages", 26, commands};
