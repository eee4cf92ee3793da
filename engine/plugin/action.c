#include "plugin/action.h"

#include "plugin/shape.h"

const char *const ms_action_names[] = {"click", "type", "wait", "sleep", "js", "pw", NULL};

static const MsField action_fields[] = {
    {"click", MS_FIELD_LOCATOR},       {"type", MS_FIELD_TEXT},      {"wait", MS_FIELD_LOCATOR},
    {"sleep", MS_FIELD_AMOUNT},        {"js", MS_FIELD_SCRIPT},      {"pw", MS_FIELD_ANY},
    {"into", MS_FIELD_LOCATOR},        {"mouse", MS_FIELD_BOOLEAN},  {"sends", MS_FIELD_BOOLEAN},
    {"wait_timeout", MS_FIELD_AMOUNT}, {"otherwise", MS_FIELD_TEXT}, {0},
};

static const MsField evidence_fields[] = {
    {"done", MS_FIELD_LOCATOR},   {"gone", MS_FIELD_LOCATOR}, {"url", MS_FIELD_TEXT},
    {"failed", MS_FIELD_LOCATOR}, {"link", MS_FIELD_TEXT},    {0},
};

static void action_clear(MsAction *action)
{
    g_free(action->text);
}

GArray *ms_actions_new(void)
{
    GArray *actions = g_array_new(FALSE, FALSE, sizeof(MsAction));
    g_array_set_clear_func(actions, (GDestroyNotify)action_clear);
    return actions;
}

/* The member that names the action's kind, or NULL unless there is exactly one. */
static const MsJson *find_verb(const MsJson *source)
{
    const MsJson *verb = NULL;
    ms_json_foreach(member, source) {
        if (ms_shape_choice(ms_action_names, ms_json_key(member)) < 0 ||
            ms_json_type(member) == MS_JSON_NULL)
            continue;
        if (verb)
            return NULL;
        verb = member;
    }
    return verb;
}

static gboolean read_action(MsPluginCommand *command, const MsJson *source, const char *place,
                            GError **error)
{
    if (!ms_shape_check(source, place, action_fields, error))
        return FALSE;
    const MsJson *verb = find_verb(source);
    if (!verb)
        return ms_shape_fail(error, place, NULL,
                             "needs exactly one of click, type, wait, sleep and js");
    MsActionKind kind = ms_shape_choice(ms_action_names, ms_json_key(verb));
    const MsJson *into = ms_shape_given(ms_json_get(source, "into"));
    gboolean mouse = ms_json_get_boolean(source, "mouse");
    gboolean sends = ms_json_get_boolean(source, "sends");
    if ((into && kind != MS_ACTION_TYPE) || (mouse && kind != MS_ACTION_CLICK))
        return ms_shape_fail(error, place, NULL, "\"into\" is for type, and \"mouse\" for click");
    if (sends && (!command->writes || ms_plugin_command_sender(command) ||
                  (kind != MS_ACTION_CLICK && kind != MS_ACTION_JS)))
        return ms_shape_fail(error, place, "sends", "is for one click or js action of a write");

    double wait_timeout = ms_json_get_number(source, "wait_timeout", 0);
    MsAction action = {
        .kind = kind,
        .target = kind == MS_ACTION_CLICK || kind == MS_ACTION_WAIT ? verb : into,
        .text = kind == MS_ACTION_TYPE || kind == MS_ACTION_JS ? ms_shape_script(verb) : NULL,
        .milliseconds = ms_json_number(verb, 0),
        .wait_timeout = wait_timeout > 0 ? wait_timeout : command->wait_timeout,
        .otherwise = ms_json_get_string(source, "otherwise"),
        .mouse = mouse,
        .sends = sends,
    };
    g_array_append_val(command->actions, action);
    return TRUE;
}

static gboolean check_evidence(const MsPluginCommand *command, const char *place, GError **error)
{
    const MsJson *evidence = command->evidence;
    g_autofree char *at = g_strconcat(place, ".evidence", NULL);
    if (!ms_shape_check(evidence, at, evidence_fields, error))
        return FALSE;
    if (!ms_shape_given(ms_json_get(evidence, "done")) &&
        !ms_shape_given(ms_json_get(evidence, "gone")) &&
        !ms_shape_given(ms_json_get(evidence, "url")))
        return ms_shape_fail(error, at, NULL, "needs one of done, gone and url");
    return ms_plugin_command_sender(command) ||
           ms_shape_fail(error, at, NULL, "needs an action with \"sends\": true to be newer than");
}

gboolean ms_actions_read(MsPluginCommand *command, const MsJson *declared, const char *place,
                         GError **error)
{
    ms_json_foreach(source, declared) {
        g_autofree char *at = g_strdup_printf("%s.actions[%u]", place, command->actions->len);
        if (!read_action(command, source, at, error))
            return FALSE;
    }
    return !command->evidence || check_evidence(command, place, error);
}

const MsAction *ms_plugin_command_sender(const MsPluginCommand *command)
{
    for (guint i = 0; i < command->actions->len; i++)
        if (g_array_index(command->actions, MsAction, i).sends)
            return &g_array_index(command->actions, MsAction, i);
    return NULL;
}
