#include "base/error.h"
#include "command/page-params.h"
#include "command/session-params.h"
#include "command/step-call.h"
#include "page/step/travel.h"
#include "page/wait.h"

static gboolean open_page(MsCall *call, GError **error)
{
    MsHeldOptions options = ms_call_held_options(call);
    options.session.url = ms_call_string(call, "url");
    options.session.insecure = ms_call_flag(call, "insecure");
    options.new_tab = ms_call_flag(call, "new-tab");
    options.expire = ms_call_number(call, "expire");
    if (!ms_call_value(call, "timeout"))
        options.session.timeout = MS_PAGE_SECONDS;
    g_autoptr(MsHeld) held = ms_call_hold(call, &options, error);
    if (!held)
        return FALSE;
    ms_step_open(ms_held_step(held), options.session.url, error);
    return ms_call_conclude(call, ms_held_step(held), NULL, error);
}

static gboolean go(MsCall *call, GError **error)
{
    g_autoptr(MsHeld) held = ms_call_hold_to_act(call, error);
    if (!held)
        return FALSE;
    ms_step_go(ms_held_step(held), g_str_equal(call->command->path, "back") ? -1 : 1, error);
    return ms_call_conclude(call, ms_held_step(held), NULL, error);
}

static gboolean answer_dialog(MsCall *call, GError **error)
{
    gboolean accept = g_str_equal(ms_call_string(call, "answer"), "accept");
    g_autoptr(MsHeld) held = ms_call_hold_to_act(call, error);
    if (!held)
        return FALSE;
    ms_step_answer_dialog(ms_held_step(held), accept, ms_call_string(call, "text"), error);
    return ms_call_conclude(call, ms_held_step(held), accept ? "accepted" : "dismissed", error);
}

/* A pop-up may still be loading. Whatever is wrong with it is for the next step to say. */
static void let_load(MsStep *step)
{
    g_autoptr(GError) ignored = NULL;
    ms_page_wait_settled(step->page, step->deadline, &ignored);
}

static gboolean choose_tab(MsCall *call, GError **error)
{
    MsHeldOptions options = ms_call_held_options(call);
    options.tab = (int)MIN(ms_call_number(call, "number"), G_MAXINT);
    g_autoptr(MsHeld) held = ms_held_open(&options, call->host, error);
    if (!held || (ms_call_flag(call, "close") && !ms_held_close_tab(held, error)))
        return FALSE;
    if (options.tab && !ms_call_flag(call, "close"))
        let_load(ms_held_step(held));
    if (!ms_call_return(call, ms_held_tabs(held, error)))
        return FALSE;
    ms_call_text(call);
    ms_json_foreach(tab, call->result) {
        const char *url = ms_json_get_string(tab, "url");
        const char *title = ms_json_get_string(tab, "title");
        ms_call_say(call, "%s %d %s \"%.200s\"", ms_json_get_boolean(tab, "current") ? "*" : " ",
                    (int)ms_json_get_number(tab, "tab", 0), url ? url : "", title ? title : "");
    }
    return TRUE;
}

static gboolean close_session(MsCall *call, GError **error)
{
    MsHeldOptions options = ms_call_held_options(call);
    g_autoptr(MsHeld) held = ms_held_open(&options, call->host, error);
    if (ms_error_is(*error, "no_session"))
        g_clear_error(error);
    if (*error || (held && !ms_held_end(held, error)))
        return FALSE;
    ms_call_say(call, held ? "closed" : "nothing was open");
    return ms_call_return(call, ms_json_build("{'closed':%i}", held != NULL));
}

static const MsParam open_params[] = {
    {"url", MS_PARAM_URL, NULL, "The page to open", MS_ARGUMENT},
    {"new-tab", MS_PARAM_FLAG, NULL, "Keep the current tab"},
    {"expire", MS_PARAM_DURATION, "TIME",
     "End the session after this long without a step, in place of 30 minutes"},
    MS_BROWSER_PARAM,
    {"headed", MS_PARAM_FLAG, NULL, "Show the browser's window"},
    {"insecure", MS_PARAM_FLAG, NULL, "Accept any TLS certificate, in a session with no profile"},
    {0},
};

static const char *const answers[] = {"accept", "dismiss", NULL};

static const MsCommand commands[] = {
    {
        .path = "open",
        .summary = "Open a page in a tab that stays open for the other steps",
        .details = "The other steps need the same --session and --profile. The default timeout is "
                   "30 seconds here, and 10 for them. See `monosurf docs steps`.",
        .params = {open_params, ms_step_params},
        .examples = MS_EXAMPLES("open example.com", "open example.com --session mine --new-tab"),
        .for_agents = MS_FOR_AGENTS("url", "new-tab"),
        .run = open_page,
    },
    {
        .path = "back",
        .summary = "Go back one page",
        .params = {ms_step_params},
        .examples = MS_EXAMPLES("back"),
        .for_agents = MS_FOR_AGENTS(NULL),
        .run = go,
    },
    {
        .path = "forward",
        .summary = "Go forward one page",
        .params = {ms_step_params},
        .examples = MS_EXAMPLES("forward"),
        .run = go,
    },
    {
        .path = "tab",
        .summary = "List the tabs, go to one, or close one",
        .params = {MS_PARAMS({"number", MS_PARAM_COUNT, NULL, "The tab", MS_PARAM_POSITIONAL},
                             {"close", MS_PARAM_FLAG, NULL, "Close it"}),
                   ms_step_params},
        .examples = MS_EXAMPLES("tab", "tab 2", "tab 2 --close"),
        .for_agents = MS_FOR_AGENTS("number", "close"),
        .run = choose_tab,
    },
    {
        .path = "dialog",
        .summary = "Answer the page's confirm or prompt dialog",
        .params = {MS_PARAMS({"answer", MS_PARAM_TEXT, NULL, "The button to press", MS_ARGUMENT,
                              .choices = answers},
                             {"text", MS_PARAM_TEXT, NULL, "For a prompt",
                              MS_PARAM_POSITIONAL | MS_PARAM_STDIN}),
                   ms_step_params},
        .examples = MS_EXAMPLES("dialog accept", "dialog accept 'Ada Lovelace'"),
        .effect = MS_EFFECT_CHANGES,
        .for_agents = MS_FOR_AGENTS("answer", "text"),
        .run = answer_dialog,
    },
    {
        .path = "close",
        .summary = "Close the session's tabs",
        .params = {ms_step_params},
        .examples = MS_EXAMPLES("close"),
        .for_agents = MS_FOR_AGENTS(NULL),
        .run = close_session,
    },
    {0},
};

const MsFamily ms_step_tabs_family = {MS_STEPS_TITLE, 27, commands};
