#include "command/step-call.h"

#include "base/error.h"
#include "base/text.h"
#include "command/report.h"
#include "command/session-params.h"
#include "page/step/transfer.h"

#define STEP_SECONDS 10

const MsParam ms_step_params[] = {
    {"session", MS_PARAM_TEXT, "NAME", "Keep these steps apart from others", .fallback = "default",
     .variable = "MONOSURF_SESSION"},
    {"timeout", MS_PARAM_DURATION, "TIME", "Give up after this long, such as 10, 500ms or 2m"},
    MS_PROFILE_PARAM,
    MS_EPHEMERAL_PARAM,
    {0},
};

MsHeldOptions ms_call_held_options(const MsCall *call)
{
    MsHeldOptions options = {ms_call_string(call, "session"), ms_call_session_options(call)};
    if (options.session.timeout == 0)
        options.session.timeout = STEP_SECONDS;
    return options;
}

static char *describe_news(const MsJson *item)
{
    const char *event = ms_json_get_string(item, "event");
    const char *title = ms_json_get_string(item, "title");
    int status = (int)ms_json_get_number(item, "status", 0);
    if (g_str_equal(event, "navigated"))
        return g_strdup_printf("now at %s \"%.200s\"", ms_json_get_string(item, "url"),
                               title ? title : "");
    if (g_str_equal(event, "dialog"))
        return g_strdup_printf("%s dialog \"%s\" %s", ms_json_get_string(item, "type"),
                               ms_json_get_string(item, "message"),
                               ms_json_get_boolean(item, "open")
                                   ? "is open: answer with `dialog accept` or `dialog dismiss`"
                                   : "was accepted");
    if (g_str_equal(event, "new_tab"))
        return g_strdup_printf("a new tab opened: `tab %d` goes there",
                               (int)ms_json_get_number(item, "tab", 0));
    if (g_str_equal(event, "download"))
        return g_strdup_printf("the page offered the download \"%.200s\": `download` saves it",
                               ms_json_get_string(item, "name"));
    if (g_str_equal(event, "request_failed"))
        return status ? g_strdup_printf("the site answered a write with HTTP %d", status)
                      : g_strdup("a write to the site got no answer");
    return g_strdup(g_str_equal(event, "closed") ? "the tab closed"
                                                 : "the page asked for a file: `upload` gives one");
}

static char *news_line(const MsJson *item)
{
    g_autofree char *words = describe_news(item);
    GString *line = g_string_new(NULL);
    ms_text_append_line(line, words);
    return g_string_free(line, FALSE);
}

void ms_call_report_news(const MsCall *call, const MsStep *step)
{
    ms_json_foreach(item, step->news) {
        g_autofree char *line = news_line(item);
        if (!ms_json_get_boolean(item, "open"))
            ms_call_report(call, "page", item, line);
    }
}

MsHeld *ms_call_hold_to_look(const MsCall *call, GError **error)
{
    MsHeldOptions options = ms_call_held_options(call);
    MsHeld *held = ms_held_open(&options, call->host, error);
    if (held)
        ms_call_report_news(call, ms_held_step(held));
    return held;
}

MsHeld *ms_call_hold_to_act(const MsCall *call, GError **error)
{
    MsHeldOptions options = ms_call_held_options(call);
    return ms_call_hold(call, &options, error);
}

MsHeld *ms_call_hold(const MsCall *call, const MsHeldOptions *options, GError **error)
{
    g_autoptr(MsHeld) held = ms_held_open(options, call->host, error);
    if (held)
        ms_held_step(held)->patient = ms_call_value(call, "timeout") != NULL;
    if (!held || !call->host->confinement || !ms_held_is_shared(held))
        return g_steal_pointer(&held);
    /* An agent's click must not put files among the person's own downloads. */
    g_autofree char *folder = ms_held_download_folder(held);
    return ms_step_divert_downloads(ms_held_step(held), folder, error) ? g_steal_pointer(&held)
                                                                       : NULL;
}

static void explain_failure(const MsStep *step, const char *did, GError **error)
{
    if (ms_error_is(*error, "http_status"))
        ms_error_set_hint(error, "The page is open all the same: `monosurf snapshot` shows it");
    if (!ms_error_is(*error, "timeout") || !step->traffic || !did)
        return;
    /* To try again might do it twice. */
    g_autofree char *cause =
        g_strdup(step->loading ? "the next page has not arrived"
                 : g_str_has_prefix((*error)->message, "timed out waiting for ")
                     ? (*error)->message
                     : "the page has not answered");
    g_clear_error(error);
    ms_error_set(error, MS_ERROR_UNPROVEN, "unproven", "the input was sent, but then: %s", cause);
    ms_error_set_hint(error, "It may have had its effect: look before you repeat it");
}

gboolean ms_call_conclude(MsCall *call, MsStep *step, const char *did, GError **error)
{
    gboolean done = !*error;
    g_autoptr(GError) lesser = NULL;
    if (done && !ms_step_settle(step, error) && did)
        g_prefix_error(error, "%s, but then: ", did);
    else if (ms_error_is(*error, "unproven"))
        ms_step_settle(step, &lesser);
    explain_failure(step, did, error);
    if (!done && (!ms_json_first(step->news) || ms_error_is(*error, "dialog_open")))
        return FALSE;

    call->result = ms_json_build("{'did':%s,'followed':%p}", done ? did : NULL, step->news);
    GString *text = ms_call_text(call);
    if (done && did) {
        ms_text_append_line(text, did);
        g_string_append_c(text, '\n');
    }
    ms_json_foreach(item, step->news) {
        g_autofree char *line = news_line(item);
        ms_call_say(call, "%s", line);
    }
    return !*error;
}
