#include "site/run.h"

#include "base/error.h"
#include "page/navigate.h"
#include "page/script.h"
#include "page/wait.h"
#include "plugin/args.h"
#include "plugin/origin.h"
#include "site/actions.h"

/* For loading and extracting, beside the command's declared waits. */
#define WORK_SECONDS 30

typedef struct {
    const MsPluginCommand *command;
    const MsJson *args;
    MsPage *page;
    MsDeadline deadline;
    gboolean acted;
} Run;

static gboolean guard_origin(const char *url, gpointer plugin, GError **error)
{
    return ms_plugin_check_origin(plugin, url, error);
}

static double time_needed(const MsPluginCommand *command)
{
    double seconds = WORK_SECONDS + command->wait_timeout;
    for (guint i = 0; i < command->actions->len; i++) {
        const MsAction *action = &g_array_index(command->actions, MsAction, i);
        seconds +=
            action->kind == MS_ACTION_SLEEP ? action->milliseconds / 1000 : command->wait_timeout;
    }
    return seconds;
}

static gboolean wait_until_ready(const Run *run, GError **error)
{
    MsDeadline end = ms_deadline_within(run->deadline, run->command->wait_timeout);
    if (run->command->wait)
        return ms_page_wait_for(run->page, run->command->wait, end, error);
    return ms_page_wait_loaded(run->page, end, run->deadline, error);
}

/* Takes over what a script returned. One object counts as one item. */
static MsJson *to_items(MsJson *returned, GError **error)
{
    g_autoptr(MsJson) value = returned;
    if (ms_json_string(returned)) {
        g_autoptr(MsJson) text = g_steal_pointer(&value);
        value = ms_json_parse(ms_json_string(text), -1, MS_JSON_LENIENT, error);
        if (!value) {
            g_prefix_error(error, "extract_js returned text that is not JSON: ");
            return NULL;
        }
    }
    if (ms_json_type(value) == MS_JSON_ARRAY)
        return g_steal_pointer(&value);
    if (ms_json_type(value) != MS_JSON_OBJECT) {
        g_autofree char *text = ms_json_print(value, MS_JSON_COMPACT);
        ms_error_set(error, MS_ERROR_FAILED, "script_error",
                     "extract_js must give an array, but gave %.80s",
                     ms_json_type(value) == MS_JSON_MISSING ? "undefined" : text);
        return NULL;
    }
    MsJson *items = ms_json_new_array();
    ms_json_append(items, g_steal_pointer(&value));
    return items;
}

static MsJson *extract(Run *run, GError **error)
{
    const MsPluginCommand *command = run->command;
    if (!command->extract_js)
        return ms_json_new_array();
    run->acted |= command->writes;
    for (;;) {
        MsJson *value =
            ms_page_evaluate(run->page, command->extract_js, run->args, run->deadline, error);
        if (value)
            return to_items(value, error);
        if (!ms_page_may_retry(error, command->writes ? MS_SCRIPT_ACTS : MS_SCRIPT_READS))
            return NULL;
        /* After actions, the page that the command first waited for is no longer the aim. */
        if (command->actions->len > 0 ? !ms_page_wait_loaded(run->page, 0, run->deadline, error)
                                      : !wait_until_ready(run, error))
            return NULL;
    }
}

static void fail_unproven(GError **error)
{
    if (*error)
        g_prefix_error(error, "the write may or may not have happened: ");
    else
        ms_error_set(error, MS_ERROR_UNPROVEN, "unproven",
                     "the actions ran, but the command declares no evidence that the write "
                     "happened");
    ms_error_recast(error, MS_ERROR_UNPROVEN, "unproven");
    ms_error_set_hint(error, "Look at the site before you try again");
}

/* Returns the URL to open, if the request may go ahead. */
static char *prepare(const MsSiteRequest *request, const MsJson *args, GError **error)
{
    if (!ms_site_check(request->site, error) || !ms_actions_check(request->command, error))
        return NULL;
    return ms_plugin_url(request->site->plugin, request->command->url, args, error);
}

MsJson *ms_site_plan(const MsSiteRequest *request, GError **error)
{
    g_autoptr(MsJson) args = ms_args_complete(request->command, request->given);
    g_autofree char *url = prepare(request, args, error);
    if (!url)
        return NULL;
    MsJson *plan = ms_json_build("[{'step':0,'action':'open','value':%s}]", url);
    g_autoptr(MsJson) steps = ms_actions_describe(request->command, args);
    while (ms_json_first(steps))
        ms_json_append(plan, ms_json_detach(steps, ms_json_first(steps)));
    return plan;
}

MsJson *ms_site_run(const MsSiteRequest *request, const MsHost *host, GError **error)
{
    const MsPluginCommand *command = request->command;
    g_autoptr(MsJson) args = ms_args_complete(command, request->given);
    g_autofree char *url = prepare(request, args, error);
    MsSessionOptions options = request->session;
    if (options.timeout == 0)
        options.timeout = time_needed(command);
    g_autoptr(MsSession) session = url ? ms_session_open(&options, host, error) : NULL;
    if (!session)
        return NULL;

    Run run = {command, args, ms_session_page(session), ms_session_deadline(session), FALSE};
    ms_page_set_guard(run.page, guard_origin, request->site->plugin);
    g_autoptr(MsJson) items = NULL;
    if (ms_page_navigate(run.page, url, run.deadline, error) && wait_until_ready(&run, error) &&
        ms_actions_run(run.page, command, args, run.deadline, &run.acted, error))
        items = extract(&run, error);

    if (ms_error_is(*error, "bad_selector"))
        ms_error_recast(error, MS_ERROR_FAILED, "malformed_plugin");
    if (command->writes && (items || run.acted)) {
        fail_unproven(error);
        return NULL;
    }
    if (items && request->limit > 0)
        ms_json_truncate(items, request->limit);
    return g_steal_pointer(&items);
}
