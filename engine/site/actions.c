#include "site/actions.h"

#include "base/error.h"
#include "page/input.h"
#include "page/script.h"
#include "page/wait.h"
#include "plugin/template.h"

gboolean ms_actions_check(const MsPluginCommand *command, GError **error)
{
    for (guint i = 0; i < command->actions->len; i++) {
        if (g_array_index(command->actions, MsAction, i).kind != MS_ACTION_PW)
            continue;
        ms_error_set(error, MS_ERROR_FAILED, "malformed_plugin",
                     "commands.%s.actions[%u]: MonoSurf does not run \"pw\" actions; nothing ran",
                     command->name, i);
        return ms_hint(error, "Convert it to js, click, type or wait actions");
    }
    return TRUE;
}

static GString *action_text(const MsAction *action, const MsJson *args)
{
    if (action->kind != MS_ACTION_TYPE)
        return g_string_new(action->text);
    GString *text = g_string_new(NULL);
    ms_template_fill(text, action->text, args, NULL);
    return text;
}

MsJson *ms_actions_describe(const MsPluginCommand *command, const MsJson *args)
{
    MsJson *steps = ms_json_new_array();
    for (guint i = 0; i < command->actions->len; i++) {
        const MsAction *action = &g_array_index(command->actions, MsAction, i);
        g_autoptr(GString) text = action_text(action, args);
        MsJson *step =
            ms_json_build("{'step':%d,'action':%s}", (int)i + 1, ms_action_names[action->kind]);
        ms_json_set(step, "value",
                    action->text ? ms_json_new_string(text->str)
                                 : ms_json_new_number(action->milliseconds));
        ms_json_append(steps, step);
    }
    return steps;
}

/* Events are still handled meanwhile, so a dialog or a crash does not go unseen. */
static gboolean pause_for(MsPage *page, double seconds, MsDeadline deadline, GError **error)
{
    MsDeadline end = ms_deadline_in(seconds);
    while (ms_cdp_pump(ms_page_cdp(page), ms_page_session(page), MIN(end, deadline), error))
        continue;
    if (end > deadline || !ms_error_is(*error, "timeout"))
        return FALSE;
    g_clear_error(error);
    return TRUE;
}

static gboolean run_script(MsPage *page, const char *script, const MsJson *args,
                           MsDeadline deadline, GError **error)
{
    g_autoptr(MsJson) result = NULL;
    do
        result = ms_page_evaluate(page, script, args, deadline, error);
    while (!result && ms_page_may_retry(error, MS_SCRIPT_ACTS));
    return result != NULL;
}

static gboolean run_action(MsPage *page, const MsAction *action, const MsJson *args,
                           MsDeadline wait_deadline, MsDeadline deadline, gboolean *acted,
                           GError **error)
{
    g_autoptr(GString) text = action_text(action, args);
    switch (action->kind) {
    case MS_ACTION_WAIT:
        return ms_page_wait_for(page, text->str, wait_deadline, error);
    case MS_ACTION_SLEEP:
        return pause_for(page, action->milliseconds / 1000, deadline, error);
    case MS_ACTION_TYPE:
        return ms_page_type(page, text->str, deadline, error);
    case MS_ACTION_CLICK:
        if (!ms_page_wait_for(page, text->str, wait_deadline, error))
            return FALSE;
        gboolean clicked = ms_page_click(page, text->str, wait_deadline, error);
        *acted |= !ms_error_is(*error, "disabled");
        return clicked;
    default:
        *acted = TRUE;
        return run_script(page, text->str, args, deadline, error);
    }
}

gboolean ms_actions_run(MsPage *page, const MsPluginCommand *command, const MsJson *args,
                        MsDeadline deadline, gboolean *acted, GError **error)
{
    for (guint i = 0; i < command->actions->len; i++) {
        const MsAction *action = &g_array_index(command->actions, MsAction, i);
        MsDeadline wait_deadline = ms_deadline_within(deadline, command->wait_timeout);
        if (!run_action(page, action, args, wait_deadline, deadline, acted, error)) {
            g_prefix_error(error, "action %u (%s): ", i + 1, ms_action_names[action->kind]);
            return FALSE;
        }
    }
    return TRUE;
}
