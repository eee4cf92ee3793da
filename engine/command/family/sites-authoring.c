#include "base/error.h"
#include "base/resource.h"
#include "command/render.h"
#include "command/session-params.h"
#include "site/starter.h"
#include "site/trial.h"

#define DEFAULT_SECONDS 30
#define MAX_PAGE_SIZE (64 * MS_MIB)

static gboolean create(MsCall *call, GError **error)
{
    MsSessionOptions options = ms_call_session_options(call);
    options.url = ms_call_string(call, "url");
    options.timeout = options.timeout > 0 ? options.timeout : DEFAULT_SECONDS;
    if (!ms_call_return(call, ms_starter_create(&options, call->host, error)))
        return FALSE;

    const MsJson *made = call->result;
    const char *domain = ms_json_get_string(made, "domain");
    g_autoptr(GString) fields = g_string_new(NULL);
    ms_json_foreach(field, ms_json_get(made, "fields"))
        g_string_append_printf(fields, "%s%s", fields->len ? ", " : "", ms_json_string(field));
    ms_call_say(call, "Wrote and signed %s", ms_json_get_string(made, "path"));
    if (ms_json_get_string(made, "selector"))
        ms_call_say(call, "  items:  %.0f of %s", ms_json_get_number(made, "items", 0),
                    ms_json_get_string(made, "selector"));
    else
        ms_call_say(call, "  items:  the page itself, since it has no list");
    ms_call_say(call, "  fields: %s\n\nTry it:        monosurf %s %s", fields->str, domain,
                ms_json_get_string(made, "command"));
    ms_call_say(call, "After an edit: monosurf sites sign %s", domain);
    return TRUE;
}

/* A failure outweighs a command that was skipped, and otherwise the first counts. */
static void keep_gravest(GError **gravest, GError *next)
{
    if (*gravest && (!ms_error_is(*gravest, "untestable") || ms_error_is(next, "untestable")))
        return;
    g_clear_error(gravest);
    *gravest = g_error_copy(next);
}

static gboolean test_commands(MsCall *call, MsSiteRequest *request, GError **error)
{
    const char *only = ms_call_string(call, "command");
    GPtrArray *commands = request->site->plugin->commands;
    gboolean any_passed = FALSE;
    for (guint i = 0; i < commands->len; i++) {
        request->command = commands->pdata[i];
        if (only && !g_str_equal(only, request->command->name))
            continue;
        g_autoptr(GError) cause = NULL;
        ms_json_append(call->result,
                       ms_trial_run(request, ms_call_value(call, "arg"), call->host, &cause));
        any_passed |= !cause;
        if (!cause)
            continue;
        g_prefix_error(&cause, "%s: ", request->command->name);
        keep_gravest(error, cause);
        if (ms_error_is(cause, "cancelled"))
            return FALSE;
    }
    /* One saved page cannot suit every command. */
    if (any_passed && (request->saved_page || ms_error_is(*error, "untestable")))
        g_clear_error(error);
    return !*error;
}

static gboolean test(MsCall *call, GError **error)
{
    const char *name = ms_call_string(call, "command");
    const char *file = ms_call_string(call, "page");
    g_autoptr(MsSite) site = ms_site_load(ms_call_string(call, "domain"), error);
    if (!site || !ms_site_check(site, error))
        return FALSE;
    if (name && !ms_plugin_command(site->plugin, name)) {
        ms_error_set(error, MS_ERROR_USAGE, "usage", "%s has no command \"%s\"", site->domain,
                     name);
        return ms_hint(error, "See `monosurf %s`", site->domain);
    }
    g_autoptr(GString) page = file ? ms_file_read(file, MAX_PAGE_SIZE, error) : NULL;
    if (file && !page)
        return FALSE;

    MsSiteRequest request = {site, .saved_page = page, .session = ms_call_session_options(call)};
    ms_call_return(call, ms_json_new_array());
    gboolean passed = test_commands(call, &request, error);
    ms_render_table(ms_call_text(call), call->result, NULL);
    return passed;
}

static gboolean show_schema(MsCall *call, GError **error)
{
    const char *schema = ms_resource_get("docs/plugin.schema.json");
    g_string_append(ms_call_text(call), schema);
    return ms_call_return(call, ms_json_parse(schema, -1, MS_JSON_STRICT, error));
}

static const MsParam test_params[] = {
    {"domain", MS_PARAM_DOMAIN, NULL, "The site", MS_PARAM_POSITIONAL | MS_PARAM_REQUIRED},
    {"command", MS_PARAM_TEXT, NULL, "One of its read commands; all of them if left out",
     MS_PARAM_POSITIONAL},
    {"arg", MS_PARAM_TEXT, NULL, "That command's arguments; its examples if left out",
     MS_PARAM_POSITIONAL | MS_PARAM_REPEATED},
    {"page", MS_PARAM_FILE, "FILE", "Read this saved page, and not the site"},
    {0},
};

static const MsCommand commands[] = {
    {
        .path = "sites new",
        .summary = "Write a starter plugin that reads the list on a page",
        .params = {MS_PARAMS({"url", MS_PARAM_URL, NULL, "A page with a list",
                              MS_PARAM_POSITIONAL | MS_PARAM_REQUIRED}),
                   ms_session_params},
        .examples = MS_EXAMPLES("sites new https://example.com/blog"),
        .effect = MS_EFFECT_CHANGES,
        .run = create,
    },
    {
        .path = "sites test",
        .summary = "Check a site's read commands against their shapes",
        .details = "With --page and no command, it is enough that one command can read the page.",
        .params = {test_params, ms_session_params},
        .examples =
            MS_EXAMPLES("sites test lobste.rs", "sites test lobste.rs hot --page saved.html"),
        .run = test,
    },
    {
        .path = "sites schema",
        .summary = "Print the JSON Schema of a plugin, for editors",
        .examples = MS_EXAMPLES("sites schema"),
        .run = show_schema,
    },
    {0},
};

const MsFamily ms_sites_authoring_family = {"Sites", 12, commands};
