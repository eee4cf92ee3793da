#include "base/error.h"
#include "base/text.h"
#include "command/page-results.h"
#include "command/step-call.h"
#include "page/capture.h"
#include "page/evidence/message.h"
#include "page/script.h"
#include "page/step/outline.h"
#include "page/step/recall.h"
#include "page/step/travel.h"
#include "page/wait.h"

#define SNAPSHOT_BUDGET 20000

static void say_outline(MsCall *call, const MsOutlineOptions *options)
{
    const MsJson *outline = call->result;
    const char *text = ms_json_get_string(outline, "text");
    double omitted = ms_json_get_number(outline, "omitted_bytes", 0);
    gboolean compared = ms_json_get_boolean(outline, "compared");
    if (!compared)
        ms_call_say(call, "%s \"%.200s\"", ms_json_get_string(outline, "url"),
                    ms_json_get_string(outline, "title"));
    if (*text || compared)
        g_string_append_c(g_string_append(ms_call_text(call), *text ? text : "(no change)"), '\n');
    if (omitted > 0)
        ms_call_say(call, "(cut at %d bytes, with %.0f more: use --full, %sor a target)",
                    SNAPSHOT_BUDGET, omitted, options->controls_only ? "" : "-i ");
    if (ms_json_get_boolean(outline, "loading"))
        ms_call_say(call, "(the page is still loading)");
}

static gboolean snapshot(MsCall *call, GError **error)
{
    MsOutlineOptions options = {ms_call_string(call, "target"), ms_call_flag(call, "interactive"),
                                ms_call_flag(call, "urls"), ms_call_flag(call, "diff"),
                                ms_call_flag(call, "full") ? 0 : SNAPSHOT_BUDGET};
    g_autoptr(MsHeld) held = ms_call_hold_to_look(call, error);
    if (!held || !ms_call_return(call, ms_step_outline(ms_held_step(held), &options, error)))
        return FALSE;
    say_outline(call, &options);
    return TRUE;
}

static MsJson *read_url(const MsStep *step, GError **error)
{
    if (step->warden.check && !ms_page_check(step->page, error))
        return NULL;
    g_autofree char *url = ms_step_mask(step, ms_page_url(step->page));
    return ms_json_build("{'value':%s}", url);
}

static MsJson *read_page(MsStep *step, const char *what, const char *target, GError **error)
{
    if (g_str_equal(what, "url"))
        return read_url(step, error);
    g_auto(MsAim) aim = {.page = step->page};
    MsJson *answer = NULL;
    do {
        if (target && !ms_step_aim(step, target, MS_NEED_PRESENT, &aim, error))
            return NULL;
        answer = ms_page_call(aim.page, step->deadline, error, "get", "[%s,%i]", what, !target);
    } while (!answer && ms_page_may_retry(error, MS_SCRIPT_READS));

    if (answer && g_str_equal(what, "markdown")) {
        g_autoptr(GString) text = g_string_new(ms_json_get_string(answer, "value"));
        ms_step_mask_links(step, aim.page, text);
        ms_json_set(answer, "value", ms_json_new_string(text->str));
    }
    return answer;
}

static gboolean get(MsCall *call, GError **error)
{
    const char *what = ms_call_string(call, "what");
    const char *target = ms_call_string(call, "target");
    const char *name = ms_call_string(call, "name");
    gboolean attribute = g_str_equal(what, "attr");
    if (attribute != (name != NULL) || (g_str_equal(what, "value") && !target))
        return ms_fail(error, MS_ERROR_USAGE, "usage",
                       "`get value` takes a target, and `get attr` a target and a name");
    g_autofree char *asked = attribute ? g_strconcat("@", name, NULL) : g_strdup(what);
    g_autoptr(MsHeld) held = ms_call_hold_to_look(call, error);
    g_autoptr(MsJson) answer = held ? read_page(ms_held_step(held), asked, target, error) : NULL;
    const char *refusal = ms_json_get_string(answer, "refusal");
    if (refusal)
        return ms_fail(error, MS_ERROR_CHECK, "unreadable", "%s %s", target, refusal);
    if (!ms_call_return(call, ms_json_take(answer, "value")))
        return FALSE;
    g_autofree char *text = ms_json_to_text(call->result);
    call->verbatim = g_str_equal(what, "html");
    g_string_append_c(g_string_append(ms_call_text(call), text), '\n');
    return TRUE;
}

static gboolean await_target(MsStep *step, const char *target, gboolean gone, GError **error)
{
    g_auto(MsAim) aim = {0};
    return !target || (gone ? ms_step_await_gone(step, target, error)
                            : ms_step_aim(step, target, MS_NEED_ANY, &aim, error));
}

static gboolean wait_for(MsCall *call, GError **error)
{
    const char *target = ms_call_string(call, "target");
    const char *url = ms_call_string(call, "url");
    const char *text = ms_call_string(call, "text");
    gboolean gone = ms_call_flag(call, "gone");
    if (gone && !target && !text)
        return ms_fail(error, MS_ERROR_USAGE, "usage", "--gone needs a target or --text");
    g_autofree char *words = text ? g_strconcat("contains=", text, NULL) : NULL;
    g_autoptr(MsHeld) held = ms_call_hold_to_look(call, error);
    MsStep *step = held ? ms_held_step(held) : NULL;
    if (!step || (url && !ms_step_await_url(step, url, error)) ||
        (!target && !text && !ms_page_wait_settled(step->page, step->deadline, error)) ||
        !await_target(step, target, gone, error) || !await_target(step, words, gone, error))
        return FALSE;
    ms_call_say(call, gone ? "gone" : "ready");
    return ms_call_return(call, ms_json_build("{'ready':true}"));
}

static gboolean evaluate(MsCall *call, GError **error)
{
    g_autoptr(MsHeld) held = ms_call_hold_to_act(call, error);
    if (!held)
        return FALSE;
    MsStep *step = ms_held_step(held);
    while (
        !ms_call_evaluate(call, step->page, ms_call_string(call, "script"), step->deadline, error))
        if (!ms_page_may_retry(error, MS_SCRIPT_ACTS))
            return FALSE;
    ms_call_report_news(call, step);
    return TRUE;
}

/* A frame may come or go while the picture is taken. */
static GBytes *take_picture(const MsCall *call, const char *format, GError **error)
{
    g_autoptr(MsHeld) held = ms_call_hold_to_look(call, error);
    MsStep *step = held ? ms_held_step(held) : NULL;
    if (!step || !ms_page_check(step->page, error) || !ms_frame_check_all_readable(step, error))
        return NULL;
    g_autoptr(GBytes) picture =
        format ? ms_page_screenshot(step->page, format, ms_call_flag(call, "full-page"),
                                    step->deadline, error)
               : ms_page_pdf(step->page, step->deadline, error);
    return picture && ms_frame_check_all_readable(step, error) ? g_steal_pointer(&picture) : NULL;
}

static gboolean save_picture(MsCall *call, const char *path, const char *format, GError **error)
{
    if (!ms_save_capture(take_picture(call, format, error), path, error))
        return FALSE;
    ms_call_say(call, "saved %s", path);
    return ms_call_return(call, ms_json_build("{'path':%s}", path));
}

static gboolean screenshot(MsCall *call, GError **error)
{
    const char *path = ms_call_string(call, "file");
    if (path) {
        const char *format = ms_screenshot_format(path, error);
        return format && save_picture(call, path, format, error);
    }
    if (!call->host->confinement)
        return ms_fail(error, MS_ERROR_USAGE, "usage", "FILE is missing, such as page.png");
    call->picture = take_picture(call, "png", error);
    return call->picture != NULL;
}

static gboolean print_pdf(MsCall *call, GError **error)
{
    return save_picture(call, ms_call_string(call, "file"), NULL, error);
}

static gboolean show_console(MsCall *call, GError **error)
{
    g_autoptr(MsHeld) held = ms_call_hold_to_look(call, error);
    if (!held || !ms_call_return(call, ms_step_recall_console(ms_held_step(held), error)))
        return FALSE;
    GString *text = ms_call_text(call);
    ms_json_foreach(message, call->result) {
        g_autofree char *line = ms_message_describe(message);
        ms_text_append_line(text, line);
        g_string_append_c(text, '\n');
    }
    return TRUE;
}

static gboolean show_network(MsCall *call, GError **error)
{
    g_autoptr(MsHeld) held = ms_call_hold_to_look(call, error);
    if (!held || !ms_call_return(call, ms_step_recall_network(ms_held_step(held), error)))
        return FALSE;
    ms_call_text(call);
    ms_json_foreach(request, call->result) {
        const MsJson *failure = ms_json_get(request, "error");
        int status = (int)ms_json_get_number(request, "status", 0);
        g_autofree char *outcome = status    ? g_strdup_printf("%d", status)
                                   : failure ? ms_json_to_text(failure)
                                             : g_strdup("pending");
        ms_call_say(call, "%s %s %.300s", outcome, ms_json_get_string(request, "method"),
                    ms_json_get_string(request, "url"));
    }
    return TRUE;
}

static const MsParam snapshot_params[] = {
    MS_TARGET_PARAM(MS_PARAM_POSITIONAL),
    {"interactive", MS_PARAM_FLAG, NULL, "Only the controls", .letter = 'i'},
    {"diff", MS_PARAM_FLAG, NULL, "Only what changed since the last one"},
    {"full", MS_PARAM_FLAG, NULL, "Go on past " G_STRINGIFY(SNAPSHOT_BUDGET) " bytes"},
    {"urls", MS_PARAM_FLAG, NULL, "Add links' addresses"},
    {0},
};

static const char *const readable[] = {"text", "markdown", "html", "value",
                                       "attr", "title",    "url",  NULL};

static const MsParam get_params[] = {
    {"what", MS_PARAM_TEXT, NULL, "What to print", MS_ARGUMENT, .choices = readable},
    MS_TARGET_PARAM(MS_PARAM_POSITIONAL),
    {"name", MS_PARAM_TEXT, NULL, "For attr", MS_PARAM_POSITIONAL},
    {0},
};

static const MsParam wait_params[] = {
    MS_TARGET_PARAM(MS_PARAM_POSITIONAL),
    {"text", MS_PARAM_TEXT, "TEXT", "Words on the page"},
    {"url", MS_PARAM_TEXT, "PART", "Part of the address"},
    {"gone", MS_PARAM_FLAG, NULL, "Until it is gone"},
    {0},
};

static const MsCommand commands[] = {
    {
        .path = "snapshot",
        .summary = "Show the page as text, with a @ref for each control",
        .details = "A link is [WORDS @1], and any other control is [ROLE \"NAME\" @2 STATES]. A "
                   "target narrows it to that part of the page.",
        .params = {snapshot_params, ms_step_params},
        .examples = MS_EXAMPLES("snapshot", "snapshot -i", "snapshot form --diff"),
        .for_agents = MS_FOR_AGENTS("target", "interactive", "diff", "full", "urls"),
        .run = snapshot,
    },
    {
        .path = "get",
        .summary = "Read one thing of the page or of a target",
        .params = {get_params, ms_step_params},
        .examples = MS_EXAMPLES("get url", "get text h1", "get value @4", "get attr @7 href"),
        .for_agents = MS_FOR_AGENTS("what", "target", "name"),
        .run = get,
    },
    {
        .path = "wait",
        .summary = "Wait for a target, words or an address",
        .details = "With none of them, it waits for the page to load.",
        .params = {wait_params, ms_step_params},
        .examples = MS_EXAMPLES("wait --text Welcome", "wait .spinner --gone", "wait --url /done"),
        .for_agents = MS_FOR_AGENTS("target", "text", "url", "gone"),
        .run = wait_for,
    },
    {
        .path = "eval",
        .summary = "Run JavaScript in the page, and print its value",
        .params = {MS_PARAMS({"script", MS_PARAM_TEXT, NULL, "It may use await",
                              MS_ARGUMENT | MS_PARAM_STDIN}),
                   ms_step_params},
        .examples = MS_EXAMPLES("eval 'document.links.length'"),
        .effect = MS_EFFECT_CHANGES,
        .for_agents = MS_FOR_AGENTS("script"),
        .run = evaluate,
    },
    {
        .path = "screenshot",
        .summary = "Take a picture of the page",
        .params = {MS_PARAMS(
                       {"file", MS_PARAM_FILE, NULL, ".png, .jpg or .webp", MS_PARAM_POSITIONAL},
                       {"full-page", MS_PARAM_FLAG, NULL, "Not just what is in view"}),
                   ms_step_params},
        .examples = MS_EXAMPLES("screenshot page.png --full-page"),
        .for_agents = MS_FOR_AGENTS("full-page"),
        .run = screenshot,
    },
    {
        .path = "pdf",
        .summary = "Print the page to a PDF",
        .params = {MS_PARAMS({"file", MS_PARAM_FILE, NULL, "Where to save it", MS_ARGUMENT}),
                   ms_step_params},
        .examples = MS_EXAMPLES("pdf page.pdf"),
        .run = print_pdf,
    },
    {
        .path = "console",
        .summary = "List the page's console messages",
        .params = {ms_step_params},
        .examples = MS_EXAMPLES("console"),
        .for_agents = MS_FOR_AGENTS(NULL),
        .run = show_console,
    },
    {
        .path = "network",
        .summary = "List the page's requests",
        .params = {ms_step_params},
        .examples = MS_EXAMPLES("network"),
        .for_agents = MS_FOR_AGENTS(NULL),
        .run = show_network,
    },
    {0},
};

const MsFamily ms_step_look_family = {MS_STEPS_TITLE, 28, commands};
