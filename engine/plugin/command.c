#include "plugin/command.h"

#include "plugin/args.h"
#include "plugin/origin.h"
#include "plugin/shape.h"

#define DEFAULT_WAIT_SECONDS 10
#define REFERENCE "$ref:"

const char *const ms_action_names[] = {"click", "type", "wait", "sleep", "js", "pw", NULL};

static const MsField command_fields[] = {
    {"url", MS_FIELD_TEXT, .required = TRUE},
    {"description", MS_FIELD_TEXT},
    {"args", MS_FIELD_LIST},
    {"wait", MS_FIELD_TEXT},
    {"wait_timeout", MS_FIELD_AMOUNT},
    {"extract_js", MS_FIELD_SCRIPT},
    {"intent", MS_FIELD_TEXT, .choices = (const char *const[]){"read", "write", NULL}},
    {"actions", MS_FIELD_LIST},
    {0},
};

static const MsField action_fields[] = {
    {"click", MS_FIELD_TEXT},
    {"type", MS_FIELD_TEXT},
    {"wait", MS_FIELD_TEXT},
    {"sleep", MS_FIELD_AMOUNT},
    {"js", MS_FIELD_SCRIPT},
    {"pw", MS_FIELD_ANY},
    {0},
};

static char *join_lines(const MsJson *script)
{
    if (ms_json_type(script) != MS_JSON_ARRAY)
        return g_strdup(ms_json_string(script));
    GString *text = g_string_new(NULL);
    ms_json_foreach(line, script)
        g_string_append(g_string_append(text, ms_json_string(line)),
                        ms_json_next(line) ? "\n" : "");
    return g_string_free(text, FALSE);
}

static gboolean read_action(MsPluginCommand *command, const MsJson *source, const char *place,
                            GError **error)
{
    if (!ms_shape_check(source, place, action_fields, error))
        return FALSE;
    guint found = 0;
    ms_json_foreach(member, source) {
        int kind = ms_shape_choice(ms_action_names, ms_json_key(member));
        if (kind < 0 || ms_json_type(member) == MS_JSON_NULL)
            continue;
        MsAction action = {kind, kind == MS_ACTION_PW ? NULL : join_lines(member),
                           ms_json_number(member, 0)};
        g_array_append_val(command->actions, action);
        found++;
    }
    return found == 1 || ms_shape_fail(error, place, NULL,
                                       "needs exactly one of click, type, wait, sleep and js");
}

static void action_clear(MsAction *action)
{
    g_free(action->text);
}

static const char *unless_blank(const char *text)
{
    return text && text[strspn(text, " \t\r\n")] ? text : NULL;
}

MsPluginCommand *ms_plugin_command_new(const MsPlugin *plugin, const MsJson *source, GError **error)
{
    g_autofree char *place = g_strconcat("commands.", ms_json_key(source), NULL);
    if (!ms_is_name(ms_json_key(source))) {
        ms_shape_error(error, place, NULL, "a name takes letters, digits, - and _");
        return NULL;
    }
    if (!ms_shape_check(source, place, command_fields, error))
        return NULL;

    g_autoptr(MsPluginCommand) command = g_new0(MsPluginCommand, 1);
    double wait_timeout = ms_json_get_number(source, "wait_timeout", 0);
    *command = (MsPluginCommand){
        .name = ms_json_key(source),
        .description = ms_json_get_string(source, "description"),
        .url = ms_json_get_string(source, "url"),
        .wait = unless_blank(ms_json_get_string(source, "wait")),
        .wait_timeout = wait_timeout > 0 ? wait_timeout : DEFAULT_WAIT_SECONDS,
        .extract_js = join_lines(ms_json_get(source, "extract_js")),
        .writes = g_strcmp0(ms_json_get_string(source, "intent"), "write") == 0,
        .args = ms_args_new(),
        .actions = g_array_new(FALSE, FALSE, sizeof(MsAction)),
    };
    g_array_set_clear_func(command->actions, (GDestroyNotify)action_clear);
    if (!unless_blank(command->extract_js))
        g_clear_pointer(&command->extract_js, g_free);

    ms_json_foreach(action, ms_json_get(source, "actions")) {
        g_autofree char *at = g_strdup_printf("%s.actions[%u]", place, command->actions->len);
        if (!read_action(command, action, at, error))
            return NULL;
    }
    g_autofree char *url_place = g_strconcat(place, ".url", NULL);
    if (!ms_plugin_check_template(plugin, command->url, url_place, error) ||
        !ms_args_read(command->args, ms_json_get(source, "args"), place, error))
        return NULL;
    return g_steal_pointer(&command);
}

void ms_plugin_command_free(MsPluginCommand *command)
{
    g_free(command->extract_js);
    g_array_unref(command->args);
    g_array_unref(command->actions);
    g_free(command);
}

static gboolean resolve_reference(MsPluginCommand *command, GHashTable *by_name, GError **error)
{
    g_autofree char *place = g_strconcat("commands.", command->name, NULL);
    const char *script = command->extract_js;
    for (guint steps = 0; script && g_str_has_prefix(script, REFERENCE); steps++) {
        const char *name = script + strlen(REFERENCE);
        const MsPluginCommand *target = g_hash_table_lookup(by_name, name);
        if (!target || !target->extract_js)
            return ms_shape_fail(error, place, "extract_js", "$ref:%s names %s", name,
                                 target ? "a command with no extract_js" : "a missing command");
        if (steps >= g_hash_table_size(by_name))
            return ms_shape_fail(error, place, "extract_js", "$ref:%s is circular", name);
        script = target->extract_js;
    }
    if (script != command->extract_js) {
        g_free(command->extract_js);
        command->extract_js = g_strdup(script);
    }
    return TRUE;
}

gboolean ms_plugin_commands_link(GPtrArray *commands, GHashTable *by_name, GError **error)
{
    for (guint i = 0; i < commands->len; i++) {
        if (!resolve_reference(commands->pdata[i], by_name, error))
            return FALSE;
        ms_args_infer(commands->pdata[i]);
    }
    return TRUE;
}

gboolean ms_plugin_command_acts(const MsPluginCommand *command)
{
    return command->writes || command->actions->len > 0;
}
