#include "page/step/target.h"

#include "base/error.h"
#include "base/url.h"
#include "page/input.h"
#include "page/page-private.h"

/* A page may show an old and a new element for a moment. After that, waiting will not help. */
#define UNIQUE_SECONDS 1.0

typedef struct {
    MsStep *step;
    const char *target;
    MsNeed need;
    gboolean again;

    const MsFrame *frame; /* where `answer` came from */
    MsJson *answer;
    int frames_with_it;
    GError *closed_frame; /* why a frame could not be searched */
} Search;

static void search_clear(Search *search)
{
    g_clear_pointer(&search->answer, ms_json_free);
    g_clear_error(&search->closed_frame);
    search->frame = NULL;
    search->frames_with_it = 0;
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Search, search_clear)

void ms_aim_clear(MsAim *aim)
{
    ms_json_free(aim->facts);
    g_free(aim->context);
    *aim = (MsAim){0};
}

gboolean ms_aim_check(const MsAim *aim, GError **error)
{
    return aim->context && g_strcmp0(aim->context, aim->page->helper_context) == 0
               ? ms_page_check(aim->page, error)
               : ms_fail(error, MS_ERROR_NAVIGATION, "stale_document", "the page navigated away");
}

const char *ms_aim_name(const MsAim *aim)
{
    return ms_json_get_string(aim->facts, "name");
}

static gboolean says(const MsJson *answer, const char *reason)
{
    return g_strcmp0(ms_json_get_string(answer, "reason"), reason) == 0;
}

/* Only an answer that has nothing to show names the frames to go on in. */
static gboolean is_absent(const MsJson *answer)
{
    return ms_json_get(answer, "frames") != NULL;
}

static MsJson *ask(Search *search, const MsFrame *frame, gboolean probe, GError **error)
{
    static const char *const needs[] = {"any",       "present",  "shown",  "mouse",  "keys",
                                        "more_text", "new_text", "choice", "enabled"};
    MsStep *step = search->step;
    MsJson *answer =
        ms_page_call(ms_frame_page(step, frame), ms_frame_deadline(step, frame), error, "target",
                     "[%s,%s,{'again':%i,'probe':%i,'firstRef':%d}]", search->target,
                     needs[search->need], search->again && !probe, probe, step->next_ref);
    ms_step_count_refs(step, answer);
    return answer;
}

static void search_frames(Search *search, const MsFrame *parent, int count)
{
    for (int i = 0; i < count; i++) {
        g_autoptr(GError) cause = NULL;
        const MsFrame *frame = ms_frame_enter(search->step, parent, i, &cause);
        g_autoptr(MsJson) answer = frame ? ask(search, frame, TRUE, &cause) : NULL;
        if (answer && !is_absent(answer)) {
            search->frame = frame;
            search->frames_with_it++;
        } else if (answer) {
            if (says(answer, "hidden"))
                ms_json_set(search->answer, "reason", ms_json_new_string("hidden"));
            search_frames(search, frame, (int)ms_json_get_number(answer, "frames", 0));
        } else if (!search->closed_frame) {
            search->closed_frame = g_steal_pointer(&cause);
        }
    }
}

/* Input reaches a frame through each document around it. */
static gboolean pass_outward(Search *search, GError **error)
{
    MsStep *step = search->step;
    gboolean mouse = search->need == MS_NEED_MOUSE;
    if (search->need < MS_NEED_MOUSE || search->need == MS_NEED_ENABLED)
        return TRUE;
    for (const MsFrame *frame = search->frame; frame && !ms_json_get(search->answer, "reason");
         frame = frame->parent) {
        g_autoptr(MsJson) outer =
            ms_page_call(ms_frame_page(step, frame->parent), step->deadline, error, "through-frame",
                         "[%d,%p]", frame->index, mouse ? search->answer : NULL);
        if (!outer)
            return FALSE;
        ms_json_foreach(member, outer)
            ms_json_set(search->answer, ms_json_key(member), ms_json_copy(member));
    }
    return TRUE;
}

static gboolean search_once(Search *search, GError **error)
{
    search_clear(search);
    ms_frame_leave_all(search->step);
    search->answer = ask(search, NULL, FALSE, error);
    search_frames(search, NULL, (int)ms_json_get_number(search->answer, "frames", 0));
    if (search->frames_with_it == 0)
        return search->answer != NULL;

    ms_json_free(search->answer);
    if (search->frames_with_it > 1 && search->need != MS_NEED_ANY) {
        g_autofree char *detail = g_strdup_printf("elements in %d frames", search->frames_with_it);
        search->answer = ms_json_build("{'reason':'ambiguous','detail':%s}", detail);
        return TRUE;
    }
    search->answer = ask(search, search->frame, FALSE, error);
    return search->answer && pass_outward(search, error);
}

static gboolean fail_stale(const char *target, const MsJson *answer, GError **error)
{
    if (says(answer, "changed"))
        ms_error_set(error, MS_ERROR_CHECK, "stale_ref",
                     "%s is stale: the element or its row has changed, and is now %s", target,
                     ms_json_get_string(answer, "detail"));
    else
        ms_error_set(error, MS_ERROR_CHECK, "stale_ref", "%s is stale: %s", target,
                     says(answer, "removed") ? "the element has gone" : "it is not of this page");
    return ms_hint(error, "`monosurf snapshot` gives fresh refs");
}

static gboolean fail_unfit(const char *target, const MsJson *answer, GError **error)
{
    const char *name = target ? target : "what has the focus";
    g_clear_error(error);
    if (says(answer, "ambiguous")) {
        ms_error_set(error, MS_ERROR_CHECK, "ambiguous", "%s matches %s", name,
                     ms_json_get_string(answer, "detail"));
        return ms_hint(error, "Name one by its ref");
    }
    if (says(answer, "no_select")) {
        ms_error_set(error, MS_ERROR_CHECK, "no_select", "%s is not a <select>", name);
        return ms_hint(error, "Click it, and then click the option");
    }
    if (says(answer, "no_focus"))
        return ms_fail(error, MS_ERROR_CHECK, "no_focus", "%s does not take the focus", name);
    return ms_input_fail_refused(name, answer, error);
}

static gboolean fail_missing(const MsStep *step, const char *target, GError **error)
{
    g_autofree char *place = ms_url_for_display(ms_page_url(step->page));
    g_clear_error(error);
    ms_error_set(error, MS_ERROR_TIMEOUT, "timeout", "timed out waiting for %s on %s",
                 target ? target : "the frame that has the focus", place);
    return ms_hint(error, "`monosurf snapshot` shows what is there; words need text= before them");
}

/* Whether waiting cannot help. */
static gboolean is_hopeless(Search *search, GError **error)
{
    const MsJson *answer = search->answer;
    gboolean unknown = says(answer, "unknown");
    if (says(answer, "bad_target")) {
        ms_error_set(error, MS_ERROR_USAGE, "bad_target", "\"%s\" is not a target", search->target);
        ms_error_set_hint(error, "Give a ref such as @3, a CSS selector, ROLE=NAME or text=WORDS");
    } else if (search->closed_frame && is_absent(answer) && (unknown || !search->target) &&
               ms_error_get_code(search->closed_frame) == MS_ERROR_REFUSED) {
        g_propagate_error(error, g_steal_pointer(&search->closed_frame));
    } else if (unknown || says(answer, "removed") || says(answer, "changed")) {
        fail_stale(search->target, answer, error);
    }
    return *error != NULL;
}

static gboolean may_search_again(const MsStep *step, GError **error)
{
    /* A frame's process ends when it goes to another site. */
    if (ms_error_is(*error, "page_gone") && !step->closed && !step->crashed)
        g_clear_error(error);
    return !*error || ms_page_may_retry(error, MS_SCRIPT_READS);
}

gboolean ms_step_aim(MsStep *step, const char *target, MsNeed need, MsAim *aim, GError **error)
{
    g_auto(Search) search = {step, target, need};
    g_autoptr(MsJson) unfit = NULL;
    MsDeadline usable_by = MS_NO_DEADLINE;
    ms_aim_clear(aim);
    for (;; search.again = TRUE) {
        if (!search_once(&search, error)) {
            if (may_search_again(step, error))
                continue;
            if (!ms_error_is(*error, "timeout") || !search.again)
                return FALSE;
            return unfit ? fail_unfit(target, unfit, error) : fail_missing(step, target, error);
        }
        if (!ms_json_get(search.answer, "reason")) {
            MsPage *page = ms_frame_page(step, search.frame);
            if (!page->helper_context)
                continue;
            *aim = (MsAim){search.frame, page, g_strdup(page->helper_context),
                           g_steal_pointer(&search.answer)};
            return TRUE;
        }
        if (is_hopeless(&search, error))
            return FALSE;

        gboolean exists = need != MS_NEED_ANY && !says(search.answer, "missing");
        ms_json_free(unfit);
        unfit = exists ? g_steal_pointer(&search.answer) : NULL;
        if (says(unfit, "ambiguous"))
            usable_by = ms_deadline_within(usable_by, UNIQUE_SECONDS);
        else if (exists && !step->patient)
            usable_by = ms_deadline_within(usable_by, MS_USABLE_SECONDS);
        else
            usable_by = MS_NO_DEADLINE;
        if (ms_deadline_passed(usable_by))
            return fail_unfit(target, unfit, error);
    }
}

gboolean ms_step_await_gone(MsStep *step, const char *target, GError **error)
{
    g_auto(Search) search = {step, target, MS_NEED_ANY};
    for (; search_once(&search, error) || may_search_again(step, error); search.again = TRUE) {
        if (says(search.answer, "bad_target"))
            return !is_hopeless(&search, error);
        /* A frame that is between two documents may show it again in a moment. */
        if (ms_json_get(search.answer, "reason") &&
            !ms_error_is(search.closed_frame, "stale_document") &&
            !ms_error_is(search.closed_frame, "timeout"))
            return TRUE;
    }
    if (!ms_error_is(*error, "timeout"))
        return FALSE;
    g_clear_error(error);
    return ms_fail(error, MS_ERROR_TIMEOUT, "timeout", "timed out waiting for %s to go", target);
}
