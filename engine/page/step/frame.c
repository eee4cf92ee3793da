#include "page/step/frame.h"

#include "base/error.h"
#include "base/resource.h"
#include "base/text.h"
#include "base/url.h"
#include "page/page-private.h"

#define MOST_FRAMES 100

static void frame_free(gpointer data)
{
    MsFrame *frame = data;
    ms_page_free(frame->page);
    g_free(frame);
}

MsPage *ms_frame_page(const MsStep *step, const MsFrame *frame)
{
    return frame ? frame->page : step->page;
}

MsDeadline ms_frame_deadline(const MsStep *step, const MsFrame *frame)
{
    return frame ? ms_deadline_in(ms_deadline_poll_timeout(step->deadline) / 2000.0)
                 : step->deadline;
}

char *ms_frame_hold_element(MsPage *page, int index, MsDeadline deadline, GError **error)
{
    g_autofree char *function = ms_resource_link_script("engine/page/js/element-handle.js");
    g_autofree char *expression = g_strdup_printf("%s(%d)", function, index);
    g_autoptr(MsJson) answer =
        ms_cdp_call(page->cdp, page->session, deadline, error, "Runtime.evaluate",
                    "{'expression':%s,'uniqueContextId':%s}", expression,
                    page->helper_context ? page->helper_context : "gone");
    const char *object = ms_json_get_string(ms_json_get(answer, "result"), "objectId");
    if (answer && !object)
        ms_error_set(error, MS_ERROR_NAVIGATION, "stale_document", "the element has gone");
    return g_strdup(object);
}

static char *frame_id(MsPage *parent, int index, MsDeadline deadline, GError **error)
{
    g_autofree char *object = ms_frame_hold_element(parent, index, deadline, error);
    if (!object)
        return NULL;
    int call =
        ms_cdp_send(parent->cdp, parent->session, "DOM.describeNode", "{'objectId':%s}", object);
    ms_cdp_post(parent->cdp, parent->session, "Runtime.releaseObject", "{'objectId':%s}", object);
    g_autoptr(MsJson) answer = ms_cdp_await(parent->cdp, call, deadline, error);
    const char *id = ms_json_get_string(ms_json_get(answer, "node"), "frameId");
    return answer ? g_strdup(id ? id : "") : NULL;
}

/* Appends the frames of a tree that Page.getFrameTree gave. */
static void flatten(MsJson *frames, const MsJson *tree)
{
    ms_json_append(frames, ms_json_copy(ms_json_get(tree, "frame")));
    ms_json_foreach(child, ms_json_get(tree, "childFrames"))
        flatten(frames, child);
}

static MsJson *frames_of(MsCdp *cdp, const char *session, MsDeadline deadline, GError **error)
{
    g_autoptr(MsJson) answer =
        ms_cdp_call(cdp, session, deadline, error, "Page.getFrameTree", "{}");
    MsJson *frames = answer ? ms_json_new_array() : NULL;
    if (answer)
        flatten(frames, ms_json_get(answer, "frameTree"));
    return frames;
}

/* From here on the page's own events keep its address current. */
static gboolean learn_url(MsPage *page, MsDeadline deadline, GError **error)
{
    g_autoptr(MsJson) frames = frames_of(page->cdp, page->session, deadline, error);
    ms_json_foreach(frame, frames) {
        const char *url = ms_json_get_string(frame, "url");
        if (!url || g_strcmp0(ms_json_get_string(frame, "id"), page->frame) != 0)
            continue;
        const char *unreachable = ms_json_get_string(frame, "unreachableUrl");
        if (page->generation == 0) {
            ms_text_assign(&page->url, unreachable ? unreachable : url);
            page->error_page = unreachable != NULL;
        }
        return TRUE;
    }
    return frames && ms_fail(error, MS_ERROR_NAVIGATION, "stale_document", "it is still loading");
}

static MsJson *frame_sessions(MsStep *step, GError **error)
{
    return ms_cdp_call(step->cdp, NULL, step->deadline, error, "Keeper.frames", "{}");
}

const MsFrame *ms_frame_enter(MsStep *step, const MsFrame *parent, int index, GError **error)
{
    if (step->frames->len >= MOST_FRAMES) {
        ms_error_set(error, MS_ERROR_FAILED, "too_many_frames",
                     "the page has more than %d frames from other origins", MOST_FRAMES);
        return NULL;
    }
    MsPage *outer = ms_frame_page(step, parent);
    g_autofree char *id = frame_id(outer, index, ms_frame_deadline(step, parent), error);
    g_autoptr(MsJson) sessions = id ? frame_sessions(step, error) : NULL;
    if (!sessions)
        return NULL;

    const char *own = ms_json_get_string(sessions, id);
    MsFrame *frame = g_new(MsFrame, 1);
    *frame = (MsFrame){ms_page_adopt(step->cdp, id, own ? own : outer->session, "", outer->host),
                       parent, index};
    g_ptr_array_set_free_func(step->frames, frame_free);
    g_ptr_array_add(step->frames, frame);
    ms_step_take_in(step, frame->page);
    return learn_url(frame->page, ms_frame_deadline(step, frame), error) ? frame : NULL;
}

void ms_frame_leave_all(MsStep *step)
{
    g_ptr_array_set_size(step->frames, 0);
}

/* Only the process of a frame's parent knows its box. One that nobody knows counts as drawn. */
static gboolean is_drawn(MsStep *step, const MsJson *sessions, const char *frame)
{
    ms_json_foreach(session, sessions) {
        const char *id = ms_json_string(session);
        g_autoptr(MsJson) owner = ms_cdp_call(step->cdp, id, step->deadline, NULL,
                                              "DOM.getFrameOwner", "{'frameId':%s}", frame);
        if (!owner)
            continue;
        g_autoptr(GError) cause = NULL;
        g_autoptr(MsJson) box =
            ms_cdp_call(step->cdp, id, step->deadline, &cause, "DOM.getBoxModel",
                        "{'backendNodeId':%p}", ms_json_get(owner, "backendNodeId"));
        const MsJson *model = ms_json_get(box, "model");
        return box ? ms_json_get_number(model, "width", 2) > 1 &&
                         ms_json_get_number(model, "height", 2) > 1
                   : !ms_error_is(cause, "protocol");
    }
    return TRUE;
}

gboolean ms_frame_check_all_readable(MsStep *step, GError **error)
{
    if (!step->warden.check)
        return TRUE;
    g_autoptr(MsJson) sessions = frame_sessions(step, error);
    if (sessions)
        ms_json_set(sessions, step->page->frame, ms_json_new_string(step->page->session));
    ms_json_foreach(session, sessions) {
        g_autoptr(MsJson) frames =
            frames_of(step->cdp, ms_json_string(session), step->deadline, error);
        ms_json_foreach(frame, frames) {
            /* A document with no address of its own was written by the one around it. */
            const char *url = ms_json_get_string(frame, "url");
            if (url && g_str_has_prefix(url, "blob:"))
                url += strlen("blob:");
            g_autofree char *origin = ms_url_origin(url);
            if (!origin || ms_step_may_read(step, url) ||
                !is_drawn(step, sessions, ms_json_get_string(frame, "id")) ||
                step->warden.check(url, step->warden.data, error))
                continue;
            g_prefix_error(error, "the page shows a frame from %s: ", origin);
            return FALSE;
        }
        if (!frames)
            return FALSE;
    }
    return sessions != NULL;
}
