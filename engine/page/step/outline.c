#include "page/step/outline.h"

#include "base/error.h"
#include "base/url.h"
#include "page/script.h"
#include "page/step/target.h"

/* As in js/outline.js. The frame's index follows it. */
#define FOREIGN_FRAME "\uFDD5"

static MsJson *outline_document(MsStep *step, const MsFrame *frame, const MsOutlineOptions *options,
                                const char *scope, GString *out, GError **error);

static void append_frame(MsStep *step, const MsFrame *parent, int index,
                         const MsOutlineOptions *options, GString *out)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(GString) inner = g_string_new(NULL);
    const MsFrame *frame = ms_frame_enter(step, parent, index, &cause);
    g_autoptr(MsJson) outline =
        frame ? outline_document(step, frame, options, NULL, inner, &cause) : NULL;
    g_autofree char *origin = frame ? ms_url_origin(ms_page_url(frame->page)) : NULL;
    if (outline ? inner->len == 0 : options->diff) {
        /* Its line goes too. */
        g_string_truncate(out, out->len - (out->len > 0 && out->str[out->len - 1] == '\n'));
        return;
    }
    g_string_append_printf(out, "<frame%s%s", origin ? " " : "", origin ? origin : "");
    if (outline)
        g_string_append_printf(out, ">\n%s\n</frame>", inner->str);
    else
        g_string_append(out, ms_error_get_code(cause) == MS_ERROR_REFUSED ? " not granted/>"
                                                                          : " not loaded/>");
}

static MsJson *outline_document(MsStep *step, const MsFrame *frame, const MsOutlineOptions *options,
                                const char *scope, GString *out, GError **error)
{
    MsJson *outline =
        ms_page_call(ms_frame_page(step, frame), ms_frame_deadline(step, frame), error, "snapshot",
                     "[{'scope':%s,'controls':%i,'urls':%i,'diff':%i},%d]", scope,
                     options->controls_only, options->urls, options->diff, step->next_ref);
    ms_step_count_refs(step, outline);
    const char *rest = ms_json_get_string(outline, "text");
    for (const char *mark; rest && (mark = strstr(rest, FOREIGN_FRAME));) {
        g_string_append_len(out, rest, mark - rest);
        char *end = NULL;
        int index = (int)g_ascii_strtoll(mark + strlen(FOREIGN_FRAME), &end, 10);
        append_frame(step, frame, index, options, out);
        rest = end;
    }
    g_string_append(out, rest ? rest : "");
    return outline;
}

/* Cuts after a whole line, unless that would waste much of the budget. Returns the bytes cut. */
static gsize cut(GString *text, gsize budget)
{
    gsize length = text->len;
    if (budget == 0 || length <= budget)
        return 0;
    const char *end = g_strrstr_len(text->str, (gssize)budget + 1, "\n");
    if (!end || (gsize)(end - text->str) < budget / 2) {
        end = g_utf8_find_prev_char(text->str, text->str + budget + 1);
        /* The start of a ref's number is another ref. */
        while (end > text->str && g_ascii_isdigit(end[-1]))
            end--;
    }
    g_string_truncate(text, (gsize)(end - text->str));
    return length - text->len;
}

MsJson *ms_step_outline(MsStep *step, const MsOutlineOptions *options, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_auto(MsAim) aim = {0};
    g_autoptr(MsJson) outline = NULL;
    do {
        if (options->scope && !ms_step_aim(step, options->scope, MS_NEED_SHOWN, &aim, error))
            return NULL;
        outline = outline_document(step, aim.frame, options, options->scope, text, error);
    } while (!outline && ms_page_may_retry(error, MS_SCRIPT_READS));
    if (!outline || !ms_page_check(step->page, error))
        return NULL;

    ms_step_mask_links(step, ms_frame_page(step, aim.frame), text);
    gsize omitted = cut(text, options->budget);
    g_autofree char *url = ms_step_mask(step, ms_page_url(ms_frame_page(step, aim.frame)));
    MsJson *result = ms_json_build(
        "{'url':%s,'title':%p,'text':'','loading':%p,'compared':%p,'omitted_bytes':%lld}", url,
        ms_json_get(outline, "title"), ms_json_get(outline, "loading"),
        ms_json_get(outline, "compared"), (long long)omitted);
    ms_json_set(result, "text", ms_json_new_string(text->str + (*text->str == '\n')));
    return result;
}
