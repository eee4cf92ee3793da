#include "site/actions.h"

#include "base/error.h"
#include "page/input.h"
#include "page/script.h"
#include "page/survey.h"
#include "plugin/fill.h"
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

static MsJson *describe_value(const MsPluginCommand *command, const MsAction *action,
                              const MsJson *args)
{
    g_autoptr(GString) text = action_text(action, args);
    if (action->text)
        return ms_json_new_string(text->str);
    return action->target ? ms_locator_fill(command, action->target, args)
                          : ms_json_new_number(action->milliseconds);
}

void ms_actions_describe(MsJson *steps, const MsPluginCommand *command, const MsJson *args)
{
    const MsAction *sender = ms_plugin_command_sender(command);
    for (guint i = 0; i < command->actions->len; i++) {
        const MsAction *action = &g_array_index(command->actions, MsAction, i);
        g_autoptr(MsJson) value = describe_value(command, action, args);
        ms_json_append(steps, ms_json_build("{'step':%d,'action':%s,'value':%p,'ran':%i}",
                                            (int)i + 1, ms_action_names[action->kind], value,
                                            sender && action < sender));
    }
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

static MsClickKind click_kind(const MsAction *action)
{
    return action->mouse ? MS_CLICK_MOUSE : MS_CLICK_SCRIPT;
}

static gboolean run_action(const MsVisit *visit, const MsAction *action, gboolean *acted,
                           GError **error)
{
    MsPage *page = visit->page;
    MsDeadline end = ms_deadline_within(visit->deadline, action->wait_timeout);
    g_autoptr(GString) text = action_text(action, visit->args);
    g_autoptr(MsJson) target = ms_locator_fill(visit->command, action->target, visit->args);
    switch (action->kind) {
    case MS_ACTION_WAIT:
        return ms_page_wait_located(page, target, end, error);
    case MS_ACTION_SLEEP:
        return pause_for(page, action->milliseconds / 1000, visit->deadline, error);
    case MS_ACTION_TYPE:
        return (!target || ms_page_wait_located(page, target, end, error)) &&
               ms_page_type(page, target, text->str,
                            visit->command->pastes ? MS_INPUT_PASTE : MS_INPUT_INSERT,
                            visit->deadline, error);
    case MS_ACTION_CLICK:
        return ms_page_wait_located(page, target, end, error) &&
               ms_page_click(page, target, click_kind(action), visit->deadline, acted, error);
    default:
        *acted = TRUE;
        return run_script(page, text->str, visit->args, visit->deadline, error);
    }
}

static gboolean explain_failure(const MsVisit *visit, guint index, GError **error)
{
    const MsAction *action = &g_array_index(visit->command->actions, MsAction, index);
    if (!action->otherwise || !ms_error_is(*error, "timeout") ||
        ms_deadline_passed(visit->deadline)) {
        g_prefix_error(error, "action %u (%s): ", index + 1, ms_action_names[action->kind]);
        return FALSE;
    }
    g_clear_error(error);
    ms_error_set(error, MS_ERROR_CHECK, "missing", "%s", action->otherwise);
    return ms_hint(error, "See the page with `monosurf browse %s`", visit->url);
}

gboolean ms_actions_run(const MsVisit *visit, guint start, guint end, gboolean *acted,
                        GError **error)
{
    for (guint i = start; i < end; i++)
        if (!run_action(visit, &g_array_index(visit->command->actions, MsAction, i), acted, error))
            return explain_failure(visit, i, error);
    return TRUE;
}

gboolean ms_actions_aim(const MsVisit *visit, guint index, GError **error)
{
    const MsAction *action = &g_array_index(visit->command->actions, MsAction, index);
    g_autoptr(MsJson) target = ms_locator_fill(visit->command, action->target, visit->args);
    MsDeadline end = ms_deadline_within(visit->deadline, action->wait_timeout);
    return !target ||
           (ms_page_wait_located(visit->page, target, end, error) &&
            ms_page_aim(visit->page, target, click_kind(action), visit->deadline, error)) ||
           explain_failure(visit, index, error);
}
