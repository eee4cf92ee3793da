#include "command/site-command.h"

#include "base/error.h"
#include "base/text.h"
#include "base/url.h"
#include "command/help.h"
#include "command/render.h"
#include "command/session-params.h"
#include "page/locator.h"
#include "plugin/display.h"
#include "plugin/template.h"
#include "site/alias.h"
#include "site/run.h"

/* A record, and what it points to. */
typedef struct {
    MsCommand command;
    GArray *params;
    GStringChunk *texts;
} Record;

struct MsSiteCommand {
    MsSite *site;
    const MsPluginCommand *source;
    Record record;
};

static const MsParam run_params[] = {
    {"limit", MS_PARAM_COUNT, "N", "Return at most N items"},
    {"dry-run", MS_PARAM_FLAG, NULL, "Show what would be done, and send nothing"},
    {0},
};

const MsCommand ms_any_site_command = {
    .path = MS_SITE_USAGE,
    .summary = "Run a site's command",
    .details = "`monosurf DOMAIN` lists the commands and their arguments. An argument may also be "
               "given by name, as in --id 7, and - reads it from stdin.",
    .params = {run_params, ms_session_params},
    .examples = MS_EXAMPLES("news.ycombinator.com top --limit 5",
                            "news.ycombinator.com search rust --format csv"),
};

static void show_steps(MsCall *call)
{
    ms_call_say(call, "Dry run: nothing was sent.");
    ms_json_foreach(step, call->result) {
        const char *action = ms_json_get_string(step, "action");
        const MsJson *value = ms_json_get(step, "value");
        g_autofree char *words = ms_json_string(value) || g_str_equal(action, "sleep")
                                     ? ms_json_to_text(value)
                                     : ms_locator_describe(value);
        gboolean is_long_script = g_str_equal(action, "js") && strchr(words, '\n');
        g_autoptr(GString) shown = g_string_new(is_long_script ? "(the plugin's script)" : words);
        g_string_replace(shown, "\n", "\n               ", 0);
        ms_call_say(call, "  %-6s %-5s %s", ms_json_get_boolean(step, "ran") ? "did" : "would",
                    action, shown->str);
    }
}

static void show_items(MsCall *call, const MsPluginCommand *command)
{
    static const MsDisplay proof = {"Done{?: {url}}"};
    const MsDisplay *display = &command->display;
    if (!ms_json_has_members(call->result))
        ms_host_note(call->host, "no items");
    if (display->table) {
        g_auto(GStrv) columns = display->template ? ms_template_names(display->template) : NULL;
        ms_render_table(ms_call_text(call), call->result, (const char *const *)columns);
    } else {
        gboolean only_proof = command->writes && !command->extract_js && !display->template;
        ms_display_append(ms_call_text(call), only_proof ? &proof : display, call->result);
    }
}

static gboolean run_site_command(MsCall *call, GError **error)
{
    MsSiteRequest request = {
        .site = call->site->site,
        .command = call->site->source,
        .given = call->plugin_values,
        .limit = (guint)ms_call_number(call, "limit"),
        .dry_run = ms_call_flag(call, "dry-run"),
        .session = ms_call_session_options(call),
    };
    if (!ms_call_return(call, ms_site_run(&request, call->host, error))) {
        if (ms_error_get_code(*error) == MS_ERROR_USAGE && !ms_error_get_hint(*error))
            ms_error_set_hint(error, "See `monosurf %s --help`", call->command->path);
        return FALSE;
    }
    if (call->format == MS_FORMAT_TEXT && request.dry_run)
        show_steps(call);
    else if (call->format == MS_FORMAT_TEXT)
        show_items(call, request.command);
    return TRUE;
}

static MsParam to_param(const MsArg *arg)
{
    static const MsParamType types[] = {
        [MS_ARG_STRING] = MS_PARAM_TEXT,
        [MS_ARG_INTEGER] = MS_PARAM_INTEGER,
        [MS_ARG_NUMBER] = MS_PARAM_NUMBER,
        [MS_ARG_BOOLEAN] = MS_PARAM_FLAG,
    };
    return (MsParam){
        .name = arg->name,
        .type = types[arg->type],
        .help = arg->help,
        .flags = MS_PARAM_OF_PLUGIN | (arg->required ? MS_PARAM_REQUIRED : 0) |
                 (arg->type == MS_ARG_BOOLEAN ? 0 : MS_PARAM_POSITIONAL) |
                 (arg->type == MS_ARG_STRING ? MS_PARAM_STDIN : 0),
    };
}

static void record_init(Record *record, const MsPlugin *plugin, const MsPluginCommand *source)
{
    record->texts = g_string_chunk_new(0);
    record->params = g_array_new(TRUE, TRUE, sizeof(MsParam));
    for (guint i = 0; i < source->args->len; i++) {
        const MsArg *arg = &g_array_index(source->args, MsArg, i);
        MsParam param = to_param(arg);
        g_autofree char *fallback = arg->fallback ? ms_json_to_text(arg->fallback) : NULL;
        param.fallback = fallback ? g_string_chunk_insert(record->texts, fallback) : NULL;
        g_array_append_val(record->params, param);
    }
    g_autofree char *path = g_strconcat(plugin->domain, " ", source->name, NULL);
    record->command = (MsCommand){
        .path = g_string_chunk_insert(record->texts, path),
        .summary = source->description ? source->description : plugin->description,
        .params = {(const MsParam *)(void *)record->params->data, run_params, ms_session_params},
        .effect = ms_plugin_command_acts(source) ? MS_EFFECT_CHANGES : MS_EFFECT_READS,
        .run = run_site_command,
    };
}

static void record_clear(Record *record)
{
    g_clear_pointer(&record->params, g_array_unref);
    g_clear_pointer(&record->texts, g_string_chunk_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Record, record_clear)

static MsJson *describe_args(const MsPluginCommand *source)
{
    static const char *const types[] = {"string", "integer", "number", "boolean"};
    MsJson *args = ms_json_new_array();
    for (guint i = 0; i < source->args->len; i++) {
        const MsArg *arg = &g_array_index(source->args, MsArg, i);
        ms_json_append(args,
                       ms_json_build("{'name':%s,'type':%s,'required':%i,'default':%p,'help':%s}",
                                     arg->name, types[arg->type], arg->required, arg->fallback,
                                     arg->help));
    }
    return args;
}

static void list_command(MsCall *call, const MsPlugin *plugin, const MsPluginCommand *source)
{
    g_auto(Record) record = {0};
    record_init(&record, plugin, source);
    gboolean changes = record.command.effect == MS_EFFECT_CHANGES;
    g_autofree char *usage = ms_help_usage(&record.command);
    g_autofree char *summary = g_strconcat(source->description ? source->description : "",
                                           changes ? " (write)" : "", NULL);
    ms_help_append_entry(ms_call_text(call), strchr(usage, ' ') + 1, g_strchug(summary));

    g_autoptr(MsJson) args = describe_args(source);
    ms_json_append(call->result,
                   ms_json_build("{'name':%s,'description':%s,'intent':%s,'args':%p}", source->name,
                                 source->description, changes ? "write" : "read", args));
}

static gboolean list_commands(MsCall *call, G_GNUC_UNUSED GError **error)
{
    const MsSite *site = call->site->site;
    const MsPlugin *plugin = site->plugin;
    ms_call_return(call, ms_json_new_array());
    ms_call_say(call, "%s\n\nUsage: monosurf %s COMMAND [ARG...] [OPTION...]\n\nCommands:",
                plugin->description, plugin->domain);
    for (guint i = 0; i < plugin->commands->len; i++)
        list_command(call, plugin, plugin->commands->pdata[i]);
    ms_call_say(call, "\nAdd --help to a command for its arguments and options.");
    if (site->state != MS_SEAL_OK)
        ms_host_note(call->host, "this plugin is %s, and runs only after `monosurf sites sign %s`",
                     ms_site_state_name(site), site->domain);
    return TRUE;
}

static gboolean fail_unknown(const MsSiteCommand *command, const char *name, GError **error)
{
    const char *domain = command->site->domain;
    g_auto(GStrv) names = ms_site_command_siblings(command);
    g_autofree char *list = g_strjoinv(", ", names);
    const char *nearest = ms_text_nearest(name, (const char *const *)names);
    ms_error_set(error, MS_ERROR_USAGE, "usage", "%s has no command \"%s\"; it has %s", domain,
                 name, list);
    if (nearest)
        return ms_hint(error, "Did you mean `monosurf %s %s`?", domain, nearest);
    return ms_hint(error, "See `monosurf %s`", domain);
}

MsSiteCommand *ms_site_command_new(const char *domain, const char *name, GError **error)
{
    g_autofree char *parsed = ms_site_name_parse(domain, error);
    if (!parsed) {
        ms_error_set_hint(error, "To open a page, use `monosurf browse URL`");
        return NULL;
    }
    g_autoptr(MsSiteCommand) command = g_new0(MsSiteCommand, 1);
    MsSite *site = command->site = ms_site_load(parsed, error);
    if (!site || ((name || !site->plugin) && !ms_site_check(site, error)) || !site->plugin)
        return NULL;

    if (!name) {
        command->record.command = (MsCommand){
            .path = site->domain, .summary = site->plugin->description, .run = list_commands};
        return g_steal_pointer(&command);
    }
    command->source = ms_plugin_command(site->plugin, name);
    if (!command->source) {
        fail_unknown(command, name, error);
        return NULL;
    }
    record_init(&command->record, site->plugin, command->source);
    return g_steal_pointer(&command);
}

void ms_site_command_free(MsSiteCommand *command)
{
    record_clear(&command->record);
    g_clear_pointer(&command->site, ms_site_free);
    g_free(command);
}

const MsCommand *ms_site_command_record(const MsSiteCommand *command)
{
    return &command->record.command;
}

GStrv ms_site_command_siblings(const MsSiteCommand *command)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    GPtrArray *commands = command->site->plugin->commands;
    for (guint i = 0; i < commands->len; i++)
        g_strv_builder_add(names, ((const MsPluginCommand *)commands->pdata[i])->name);
    return g_strv_builder_end(names);
}
