#include "base/error.h"
#include "command/step-call.h"
#include "page/script.h"
#include "page/step/act.h"
#include "page/step/keys.h"
#include "page/step/transfer.h"

typedef struct {
    const MsCall *call;
    MsHeld *held;
    MsStep *step;
    const char *target;
    MsAim aim;
} Action;

/* `verb` goes before the target's name, to say what was done. */
static gboolean act(MsCall *call, const char *verb, gboolean (*perform)(Action *, GError **),
                    GError **error)
{
    g_autoptr(MsHeld) held = ms_call_hold_to_act(call, error);
    if (!held)
        return FALSE;
    Action action = {call, held, ms_held_step(held), ms_call_string(call, "target")};
    perform(&action, error);
    g_autofree char *did = g_strconcat(verb, " ", ms_aim_name(&action.aim), NULL);
    ms_aim_clear(&action.aim);
    return ms_call_conclude(call, action.step, did, error);
}

static gboolean do_click(Action *action, GError **error)
{
    int clicks = ms_call_flag(action->call, "double") ? 2 : 1;
    return ms_step_click(action->step, action->target, clicks, &action->aim, error);
}

static gboolean click(MsCall *call, GError **error)
{
    return act(call, "clicked", do_click, error);
}

static gboolean do_hover(Action *action, GError **error)
{
    return ms_step_hover(action->step, action->target, &action->aim, error);
}

static gboolean hover(MsCall *call, GError **error)
{
    return act(call, "hovering over", do_hover, error);
}

static gboolean do_fill(Action *action, GError **error)
{
    return ms_step_fill(action->step, action->target, ms_call_string(action->call, "text"),
                        &action->aim, error);
}

static gboolean fill(MsCall *call, GError **error)
{
    return act(call, "filled", do_fill, error);
}

static gboolean do_type(Action *action, GError **error)
{
    return ms_step_type(action->step, action->target, ms_call_string(action->call, "text"),
                        &action->aim, error);
}

static gboolean type(MsCall *call, GError **error)
{
    return act(call, "typed into", do_type, error);
}

static gboolean do_press(Action *action, GError **error)
{
    g_autoptr(MsJson) key = ms_key_parse(ms_call_string(action->call, "key"), error);
    return key && ms_step_press(action->step, action->target, key, &action->aim, error);
}

static gboolean press(MsCall *call, GError **error)
{
    g_autofree char *verb = g_strdup_printf("pressed %s in", ms_call_string(call, "key"));
    return act(call, verb, do_press, error);
}

static gboolean do_select(Action *action, GError **error)
{
    return ms_step_select(action->step, action->target, ms_call_value(action->call, "option"),
                          &action->aim, error);
}

static gboolean select_options(MsCall *call, GError **error)
{
    return act(call, "selected in", do_select, error);
}

static gboolean do_check(Action *action, GError **error)
{
    return ms_step_check(action->step, action->target, !ms_call_flag(action->call, "off"),
                         &action->aim, error);
}

static gboolean check(MsCall *call, GError **error)
{
    return act(call, ms_call_flag(call, "off") ? "unchecked" : "checked", do_check, error);
}

static gboolean do_upload(Action *action, GError **error)
{
    return ms_step_upload(action->step, action->target, ms_call_value(action->call, "file"),
                          &action->aim, error);
}

static gboolean upload(MsCall *call, GError **error)
{
    return act(call, "gave the files to", do_upload, error);
}

/* Before the click, since a site may give a file only once. */
static gboolean check_destination(const MsCall *call, const char *path, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    if (g_file_test(path, G_FILE_TEST_IS_DIR))
        return ms_fail(error, MS_ERROR_USAGE, "usage", "%s is a folder; name a file", path);
    if (!g_file_test(folder, G_FILE_TEST_IS_DIR))
        return ms_fail(error, MS_ERROR_USAGE, "usage", "there is no folder %s", folder);
    return !call->host->confinement || !g_file_test(path, G_FILE_TEST_EXISTS) ||
           ms_fail(error, MS_ERROR_REFUSED, "file_refused",
                   "%s exists, and an agent replaces no file; give another name", path);
}

static gboolean download(MsCall *call, GError **error)
{
    const char *path = ms_call_string(call, "file");
    g_autoptr(MsHeld) held =
        check_destination(call, path, error) ? ms_call_hold_to_act(call, error) : NULL;
    if (!held)
        return FALSE;
    g_auto(MsAim) aim = {0};
    g_autofree char *folder = ms_held_download_folder(held);
    g_autoptr(MsJson) saved = ms_step_download(ms_held_step(held), ms_call_string(call, "target"),
                                               folder, path, &aim, error);
    g_autofree char *did =
        g_strdup_printf("saved %.0f bytes as %s", ms_json_get_number(saved, "bytes", 0), path);
    gboolean done = ms_call_conclude(call, ms_held_step(held), saved ? did : NULL, error);
    ms_json_foreach(member, saved)
        ms_json_set(call->result, ms_json_key(member), ms_json_copy(member));
    return done;
}

static gboolean scroll(MsCall *call, GError **error)
{
    const char *direction = ms_call_string(call, "direction");
    const char *target = ms_call_string(call, "target");
    g_autoptr(MsHeld) held = ms_call_hold_to_look(call, error);
    if (!held)
        return FALSE;
    MsStep *step = ms_held_step(held);
    g_auto(MsAim) aim = {.page = step->page};
    if ((target && !ms_step_aim(step, target, MS_NEED_SHOWN, &aim, error)) ||
        !ms_call_return(call,
                        ms_page_call(aim.page, step->deadline, error, "scroll-view", "[%s,%i]",
                                     direction || target ? direction : "down", !target)))
        return FALSE;
    ms_call_say(call, "%s %.0f of %.0f px",
                ms_json_get_boolean(call->result, "moved") ? "scrolled to" : "still at",
                ms_json_get_number(call->result, "top", 0),
                ms_json_get_number(call->result, "end", 0));
    return TRUE;
}

#define TARGET MS_TARGET_PARAM(MS_ARGUMENT)
#define OPTIONAL_TARGET                                                                            \
    {                                                                                              \
        "target", MS_PARAM_TEXT, "TARGET", "Else what has the focus", MS_PARAM_POSITIONAL          \
    }
#define TEXT_TO_ENTER                                                                              \
    {                                                                                              \
        "text", MS_PARAM_TEXT, NULL, "A line break never submits", MS_ARGUMENT | MS_PARAM_STDIN    \
    }

static const char *const directions[] = {"down", "up", "left", "right", "top", "bottom", NULL};

static const MsCommand commands[] = {
    {
        .path = "click",
        .summary = "Click a target, and say what followed",
        .params = {MS_PARAMS(TARGET, {"double", MS_PARAM_FLAG, NULL, "Twice"}), ms_step_params},
        .examples = MS_EXAMPLES("click @5", "click 'button=Sign up'", "click '#more'"),
        .effect = MS_EFFECT_CHANGES,
        .for_agents = MS_FOR_AGENTS("target", "double"),
        .run = click,
    },
    {
        .path = "fill",
        .summary = "Replace the text of a box, and read it back",
        .params = {MS_PARAMS(TARGET, TEXT_TO_ENTER), ms_step_params},
        .examples = MS_EXAMPLES("fill @2 'Ada Lovelace'", "fill label=Password -"),
        .effect = MS_EFFECT_CHANGES,
        .for_agents = MS_FOR_AGENTS("target", "text"),
        .run = fill,
    },
    {
        .path = "type",
        .summary = "Add text to a box, key by key",
        .params = {MS_PARAMS(TEXT_TO_ENTER, OPTIONAL_TARGET), ms_step_params},
        .examples = MS_EXAMPLES("type Lond", "type Lond label=City"),
        .effect = MS_EFFECT_CHANGES,
        .for_agents = MS_FOR_AGENTS("text", "target"),
        .run = type,
    },
    {
        .path = "press",
        .summary = "Press a key",
        .params = {MS_PARAMS(
                       {"key", MS_PARAM_TEXT, NULL, "Such as Enter or Control+a", MS_ARGUMENT},
                       OPTIONAL_TARGET),
                   ms_step_params},
        .examples = MS_EXAMPLES("press Enter", "press ArrowDown @3"),
        .effect = MS_EFFECT_CHANGES,
        .for_agents = MS_FOR_AGENTS("key", "target"),
        .run = press,
    },
    {
        .path = "select",
        .summary = "Choose in a <select>",
        .params = {MS_PARAMS(TARGET, {"option", MS_PARAM_TEXT, NULL, "A label or value",
                                      MS_ARGUMENT | MS_PARAM_REPEATED}),
                   ms_step_params},
        .examples = MS_EXAMPLES("select @4 Portugal"),
        .effect = MS_EFFECT_CHANGES,
        .for_agents = MS_FOR_AGENTS("target", "option"),
        .run = select_options,
    },
    {
        .path = "check",
        .summary = "Set a checkbox, radio button or switch",
        .params = {MS_PARAMS(TARGET, {"off", MS_PARAM_FLAG, NULL, "Clear it"}), ms_step_params},
        .examples = MS_EXAMPLES("check 'label=I agree'", "check @6 --off"),
        .effect = MS_EFFECT_CHANGES,
        .for_agents = MS_FOR_AGENTS("target", "off"),
        .run = check,
    },
    {
        .path = "hover",
        .summary = "Move the mouse onto a target",
        .params = {MS_PARAMS(TARGET), ms_step_params},
        .examples = MS_EXAMPLES("hover text=Products"),
        .effect = MS_EFFECT_CHANGES,
        .for_agents = MS_FOR_AGENTS("target"),
        .run = hover,
    },
    {
        .path = "scroll",
        .summary = "Scroll the page or a target's box, or to a target",
        .params = {MS_PARAMS({"direction", MS_PARAM_TEXT, NULL,
                              "Without one: down, or to the target", MS_PARAM_POSITIONAL,
                              .choices = directions},
                             MS_TARGET_PARAM(MS_PARAM_POSITIONAL)),
                   ms_step_params},
        .examples = MS_EXAMPLES("scroll", "scroll bottom .list", "scroll --target @40"),
        .for_agents = MS_FOR_AGENTS("direction", "target"),
        .run = scroll,
    },
    {
        .path = "upload",
        .summary = "Give files to a file input, or to the button for one",
        .params = {MS_PARAMS(TARGET, {"file", MS_PARAM_FILE, NULL, "A path",
                                      MS_ARGUMENT | MS_PARAM_REPEATED}),
                   ms_step_params},
        .examples = MS_EXAMPLES("upload @8 photo.jpg"),
        .effect = MS_EFFECT_CHANGES,
        .for_agents = MS_FOR_AGENTS("target", "file"),
        .run = upload,
    },
    {
        .path = "download",
        .summary = "Click a target, and save its download",
        .params = {MS_PARAMS(TARGET, {"file", MS_PARAM_FILE, NULL, "A path", MS_ARGUMENT}),
                   ms_step_params},
        .examples = MS_EXAMPLES("download 'link=Export' report.csv --timeout 2m"),
        .effect = MS_EFFECT_CHANGES,
        .for_agents = MS_FOR_AGENTS("target", "file"),
        .run = download,
    },
    {0},
};

const MsFamily ms_step_act_family = {MS_STEPS_TITLE, 29, commands};
