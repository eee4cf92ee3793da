#include "site/run.h"

#include "base/error.h"
#include "plugin/args.h"
#include "plugin/origin.h"
#include "site/actions.h"
#include "site/read.h"
#include "site/write.h"
#include "store/profile-option.h"

/* For loading and extracting, beside the command's declared waits. */
#define WORK_SECONDS 30
/* For paging. */
#define SECONDS_PER_ITEM 0.5

static gboolean guard_url(const char *url, gpointer visit, GError **error)
{
    return ms_visit_check_url(visit, url, error);
}

static double time_needed(const MsSiteRequest *request)
{
    const MsPluginCommand *command = request->command;
    const MsPaging *paging = &command->paging;
    double seconds = WORK_SECONDS + command->wait_timeout * (command->evidence ? 2 : 1);
    for (guint i = 0; i < command->actions->len; i++) {
        const MsAction *action = &g_array_index(command->actions, MsAction, i);
        seconds +=
            action->kind == MS_ACTION_SLEEP ? action->milliseconds / 1000 : action->wait_timeout;
    }
    gboolean pages = paging->next || paging->param || paging->scroll;
    return seconds + (pages ? request->limit * SECONDS_PER_ITEM : 0);
}

static MsSession *open_session(const MsSiteRequest *request, const char *url, const MsHost *host,
                               GError **error)
{
    MsSessionOptions options = request->session;
    if (request->saved_page)
        options = (MsSessionOptions){.ephemeral = TRUE, .browser = options.browser};
    options.url = url;
    options.plugin = request->site->plugin;
    options.checksum = request->site->checksum;
    options.acts = ms_plugin_command_acts(request->command);
    options.fetches = request->command->fetches;
    if (options.timeout == 0)
        options.timeout = time_needed(request);
    g_autoptr(MsSession) session = ms_session_open(&options, host, error);
    if (session && options.acts && !request->dry_run &&
        !ms_session_record_write(session, request->command->name, error))
        return NULL;
    return g_steal_pointer(&session);
}

static char *login_command(const MsPlugin *plugin, const MsProfile *profile)
{
    g_autofree char *option = profile ? ms_profile_option(profile) : NULL;
    return g_strjoin(" ", "monosurf login", plugin->domain, option, NULL);
}

static MsJson *describe_steps(const MsPluginCommand *command, const char *url, const MsJson *args)
{
    const MsAction *sender = ms_plugin_command_sender(command);
    MsJson *steps =
        ms_json_build("[{'step':0,'action':'open','value':%s,'ran':%i}]", url, sender != NULL);
    ms_actions_describe(steps, command, args);
    return steps;
}

static MsJson *run_visit(MsVisit *visit, const MsSiteRequest *request, GError **error)
{
    if (request->dry_run)
        return ms_visit_rehearse(visit, error)
                   ? describe_steps(visit->command, visit->url, visit->args)
                   : NULL;
    return visit->command->writes ? ms_visit_write(visit, error)
                                  : ms_visit_read(visit, request->limit, error);
}

MsJson *ms_site_run(const MsSiteRequest *request, const MsHost *host, GError **error)
{
    const MsPlugin *plugin = request->site->plugin;
    const MsPluginCommand *command = request->command;
    if (!ms_site_check(request->site, error) || !ms_actions_check(command, error))
        return NULL;
    g_autoptr(MsJson) args = ms_args_complete(command, request->given, error);
    g_autofree char *url = args ? ms_plugin_command_url(plugin, command, args, error) : NULL;
    if (!url)
        return NULL;
    if (request->dry_run && !ms_plugin_command_sender(command))
        return describe_steps(command, url, args);

    g_autoptr(MsSession) session = open_session(request, url, host, error);
    if (!session)
        return NULL;
    g_autofree char *login = login_command(plugin, ms_session_profile(session));
    g_auto(MsVisit) visit = {
        .plugin = plugin,
        .command = command,
        .args = args,
        .url = url,
        .host = host,
        .page = ms_session_page(session),
        .deadline = ms_session_deadline(session),
        .saved_page = request->saved_page,
        .login = login,
    };
    ms_visit_begin(&visit);
    ms_page_add_guard(visit.page, guard_url, &visit);
    return run_visit(&visit, request, error);
}
