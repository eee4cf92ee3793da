#include "page/step/act.h"

#include "base/error.h"
#include "page/input.h"
#include "page/step/keys.h"
#include "page/step/news.h"

#define READ_BACK_MS 1000
/* A press that missed was kept from the page, so it may be tried again. */
#define PRESSES 5

/* What the page saw of the input (js/gesture.js), or an empty object if it has moved on since. */
static MsJson *aftermath(MsStep *step, const MsAim *aim, int input_call, gboolean last,
                         GError **error)
{
    MsJson *seen = ms_step_succeeded(ms_cdp_await(step->cdp, input_call, step->deadline, error))
                       ? ms_aim_call(aim, step->deadline, error, "aftermath", "[%i]", last)
                       : NULL;
    if (ms_json_get_boolean(seen, "download"))
        ms_step_expect_download(step);
    return !seen && ms_step_was_overtaken(step, error) ? ms_json_new_object() : seen;
}

static int send_mouse(MsStep *step, const MsAim *aim, const char *type, int clicks)
{
    return ms_cdp_send(step->cdp, ms_page_session(step->page), "Input.dispatchMouseEvent",
                       "{'type':%s,'x':%p,'y':%p,'button':%s,'clickCount':%d,'force':%f}", type,
                       ms_json_get(aim->facts, "x"), ms_json_get(aim->facts, "y"),
                       clicks ? "left" : "none", clicks, ms_input_mouse_force(type));
}

/* Aims, and moves the mouse until the element has felt it. */
static gboolean move_onto(MsStep *step, const char *target, gboolean only_in_frame, MsAim *aim,
                          GError **error)
{
    while (ms_step_aim(step, target, MS_NEED_MOUSE, aim, error)) {
        if (only_in_frame && !aim->frame)
            return TRUE;
        if (!only_in_frame)
            ms_step_begin_action(step);
        g_autoptr(MsJson) seen =
            aftermath(step, aim, send_mouse(step, aim, "mouseMoved", 0), !only_in_frame, error);
        if (!seen || ms_json_get_boolean(seen, "hovered") || !ms_json_first(seen))
            return seen != NULL;
    }
    return FALSE;
}

gboolean ms_step_hover(MsStep *step, const char *target, MsAim *aim, GError **error)
{
    return move_onto(step, target, FALSE, aim, error);
}

gboolean ms_step_click(MsStep *step, const char *target, int clicks, MsAim *aim, GError **error)
{
    for (int press = 0; press < PRESSES; press++) {
        /* The browser learns late where a frame of another process lies. */
        if (!move_onto(step, target, TRUE, aim, error))
            return FALSE;
        ms_step_begin_action(step);
        int call = send_mouse(step, aim, "mouseMoved", 0);
        for (int click = 1; click <= clicks; click++) {
            send_mouse(step, aim, "mousePressed", click);
            call = send_mouse(step, aim, "mouseReleased", click);
        }
        g_autoptr(MsJson) seen = aftermath(step, aim, call, TRUE, error);
        const char *outcome = ms_json_get_string(seen, "press");
        if (!outcome || g_str_equal(outcome, "reached"))
            return seen != NULL;
        if (!*outcome)
            return ms_fail(error, MS_ERROR_UNPROVEN, "unproven",
                           "the click was sent, but %s was not seen to get it", ms_aim_name(aim));
    }
    ms_error_set(error, MS_ERROR_CHECK, "moving",
                 "%s moves or is covered as the mouse reaches it; nothing was clicked", target);
    return ms_hint(error, "Hover over it first, and take a new snapshot");
}

static int send_key(MsStep *step, const MsJson *key)
{
    g_autoptr(MsJson) event = ms_json_copy(key);
    const char *session = ms_page_session(step->page);
    ms_json_set(event, "type",
                ms_json_new_string(*ms_json_get_string(key, "text") ? "keyDown" : "rawKeyDown"));
    ms_cdp_post(step->cdp, session, "Input.dispatchKeyEvent", "%p", event);
    ms_json_set(event, "type", ms_json_new_string("keyUp"));
    return ms_cdp_send(step->cdp, session, "Input.dispatchKeyEvent", "%p", event);
}

gboolean ms_step_press(MsStep *step, const char *target, const MsJson *key, MsAim *aim,
                       GError **error)
{
    if (step->warden.check && ms_key_pastes(key))
        return ms_fail(error, MS_ERROR_REFUSED, "clipboard",
                       "the clipboard is the person's, and is not open to an agent");
    if (!ms_step_aim(step, target, MS_NEED_KEYS, aim, error))
        return FALSE;
    ms_step_begin_action(step);
    return ms_step_succeeded(aftermath(step, aim, send_key(step, key), TRUE, error));
}

static gboolean fail_unread(const MsStep *step, const MsAim *aim, GError **error)
{
    return ms_step_was_overtaken(step, error) &&
           ms_fail(error, MS_ERROR_UNPROVEN, "unproven",
                   "the page moved on or opened a dialog before %s could be read back",
                   ms_aim_name(aim));
}

static int send_text(MsStep *step, const char *text)
{
    return ms_cdp_send(step->cdp, ms_page_session(step->page), "Input.insertText", "{'text':%s}",
                       text);
}

static gboolean type_keys(MsStep *step, const MsAim *aim, const char *text, GError **error)
{
    for (; *text; text = g_utf8_next_char(text)) {
        g_autoptr(MsJson) key = ms_key_for_character(g_utf8_get_char(text));
        /* As keys, these two would submit the form or leave the box. */
        int call = *text == '\n'   ? send_text(step, "\n")
                   : *text == '\t' ? send_text(step, "\t")
                                   : send_key(step, key);
        if (!ms_step_succeeded(ms_cdp_await(step->cdp, call, step->deadline, error)) ||
            !ms_aim_check(aim, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean replace_text(MsStep *step, const MsAim *aim, const char *text, GError **error)
{
    return ms_step_succeeded(
        ms_json_get_boolean(aim->facts, "picked")
            ? ms_aim_call(aim, step->deadline, error, "pick-value", "[%s]", text)
            : ms_cdp_await(step->cdp, send_text(step, text), step->deadline, error));
}

static MsJson *read_back(MsStep *step, const MsAim *aim, const char *whole, gboolean early,
                         GError **error)
{
    return ms_aim_call(aim, step->deadline, error, "end-entry", "[%s,%d,%i]", whole, READ_BACK_MS,
                       early);
}

/* The usual fill, whose text and check share a round trip. */
static MsJson *replace_line(MsStep *step, const MsAim *aim, const char *text, GError **error)
{
    int input = send_text(step, text);
    g_autoptr(MsJson) held = read_back(step, aim, text, TRUE, error);
    return held && ms_step_succeeded(ms_cdp_await(step->cdp, input, step->deadline, error))
               ? g_steal_pointer(&held)
               : NULL;
}

static gboolean enter_text(MsStep *step, const char *target, const char *text, MsNeed need,
                           MsAim *aim, GError **error)
{
    g_autoptr(GString) lines = g_string_new(text);
    g_string_replace(lines, "\r\n", "\n", 0);
    g_string_replace(lines, "\r", "\n", 0);
    if (!ms_step_aim(step, target, need, aim, error) || !ms_aim_check(aim, error))
        return FALSE;
    if (ms_json_get_boolean(aim->facts, "oneLine") && strchr(lines->str, '\n')) {
        ms_error_set(error, MS_ERROR_CHECK, "one_line", "the box holds one line, the text several");
        return ms_hint(error, "Take the line breaks out; `monosurf press Enter` submits");
    }
    if (ms_json_get_boolean(aim->facts, "password")) {
        ms_passwords_add(step->passwords, text);
        step->new_password = g_strdup(text);
    }
    ms_step_begin_action(step);
    const char *whole = need == MS_NEED_NEW_TEXT ? lines->str : NULL;
    g_autoptr(MsJson) held = NULL;
    if (whole && *whole && ms_json_get_boolean(aim->facts, "oneLine") &&
        !ms_json_get_boolean(aim->facts, "picked"))
        held = replace_line(step, aim, whole, error);
    else if ((whole ? replace_text : type_keys)(step, aim, lines->str, error))
        held = read_back(step, aim, whole, FALSE, error);
    if (!ms_json_string(held))
        return held || fail_unread(step, aim, error);
    ms_error_set(error, MS_ERROR_CHECK, "text_differs", "%s holds %.300s, not what was entered",
                 ms_aim_name(aim), ms_json_string(held));
    return ms_hint(error, "The page may limit or reformat it, or want `monosurf type`");
}

gboolean ms_step_fill(MsStep *step, const char *target, const char *text, MsAim *aim,
                      GError **error)
{
    return enter_text(step, target, text, MS_NEED_NEW_TEXT, aim, error);
}

gboolean ms_step_type(MsStep *step, const char *target, const char *text, MsAim *aim,
                      GError **error)
{
    if (!*text)
        return ms_fail(error, MS_ERROR_USAGE, "usage", "there is no text to type");
    return enter_text(step, target, text, MS_NEED_MORE_TEXT, aim, error);
}

gboolean ms_step_select(MsStep *step, const char *target, const MsJson *options, MsAim *aim,
                        GError **error)
{
    if (!ms_step_aim(step, target, MS_NEED_CHOICE, aim, error))
        return FALSE;
    ms_step_begin_action(step);
    g_autoptr(MsJson) fault =
        ms_aim_call(aim, step->deadline, error, "select-options", "[%p]", options);
    if (ms_json_string(fault))
        return ms_fail(error, MS_ERROR_CHECK, "not_selected", "%s %s", ms_aim_name(aim),
                       ms_json_string(fault));
    return fault || fail_unread(step, aim, error);
}

gboolean ms_step_check(MsStep *step, const char *target, gboolean wanted, MsAim *aim,
                       GError **error)
{
    if (!ms_step_aim(step, target, MS_NEED_ENABLED, aim, error))
        return FALSE;
    const MsJson *checked = ms_json_get(aim->facts, "checked");
    if (ms_json_type(checked) != MS_JSON_BOOLEAN)
        return ms_fail(error, MS_ERROR_CHECK, "not_checkable",
                       "%s is no checkbox, radio button or switch", ms_aim_name(aim));
    if (ms_json_is_true(checked) == wanted)
        return TRUE;
    if (!ms_step_click(step, target, 1, aim, error))
        return FALSE;
    g_autoptr(MsJson) done =
        ms_aim_call(aim, step->deadline, error, "await-checked", "[%i,%d]", wanted, READ_BACK_MS);
    if (!done)
        return fail_unread(step, aim, error);
    return ms_json_is_true(done) ||
           ms_fail(error, MS_ERROR_CHECK, "not_checked", "%s was clicked, and is still %s",
                   ms_aim_name(aim), wanted ? "not checked" : "checked");
}
