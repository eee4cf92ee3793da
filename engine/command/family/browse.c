#include "base/error.h"
#include "command/collect.h"
#include "command/page-params.h"
#include "command/page-results.h"
#include "command/recording.h"
#include "command/session-params.h"
#include "page/capture.h"
#include "page/content.h"
#include "page/evidence/expect.h"
#include "page/navigate.h"
#include "page/script.h"
#include "page/wait.h"
#include "plugin/display.h"

/* For the pictures and logs of a visit that has used up its time. */
#define GRACE_SECONDS 10

typedef struct {
    MsCall *call;
    const MsJson *fields;
    MsRecording *recording;
    MsCollection *collection; /* NULL without --collect */
    MsPage *page;
    MsDeadline deadline;
} Visit;

static gboolean wait_until_ready(const Visit *visit, GError **error)
{
    const MsCall *call = visit->call;
    const char *awaited = ms_call_string(call, "wait");
    const char *extracted = ms_call_string(call, "extract");
    const MsJson *selectors = ms_call_value(call, "expect");
    const MsJson *texts = ms_call_value(call, "expect-text");
    if ((awaited && !ms_page_wait_for(visit->page, awaited, visit->deadline, error)) ||
        (extracted && !ms_page_wait_for(visit->page, extracted, visit->deadline, error)))
        return FALSE;

    gboolean whole = ms_call_value(call, "screenshot") || ms_call_value(call, "pdf") ||
                     ms_recording_is_wanted(visit->recording) ||
                     !(awaited || extracted || visit->collection);
    return (!whole || ms_page_wait_settled(visit->page, visit->deadline, error)) &&
           (!(selectors || texts) ||
            ms_page_expect(visit->page, selectors, texts, visit->deadline, error));
}

static gboolean is_always_empty(const MsJson *items, const char *field)
{
    g_auto(MsJsonWalk) walk = ms_json_walk(items);
    for (const MsJson *item; (item = ms_json_walk_next(&walk));) {
        const char *value = ms_json_get_string(item, field);
        if (value && *value)
            return FALSE;
    }
    return ms_json_has_members(items);
}

static gboolean extract(const Visit *visit, const char *selector, GError **error)
{
    MsCall *call = visit->call;
    if (!ms_call_return(
            call, ms_page_extract(visit->page, selector, visit->fields, visit->deadline, error)))
        return FALSE;
    ms_json_foreach(field, visit->fields) {
        const char *name = ms_json_get_string(field, "name");
        if (is_always_empty(call->result, name))
            ms_host_note(call->host, "the field \"%s\" is empty in every item; check its selector",
                         name);
    }
    if (ms_call_value(call, "limit"))
        ms_json_truncate(call->result, (guint)ms_call_number(call, "limit"));
    if (call->format == MS_FORMAT_TEXT)
        ms_display_append(ms_call_text(call), &(MsDisplay){0}, call->result);
    return TRUE;
}

static gboolean read_whole_page(const Visit *visit, GError **error)
{
    MsCall *call = visit->call;
    call->verbatim = ms_call_flag(call, "html");
    const char *form = call->verbatim                   ? "html"
                       : ms_call_flag(call, "markdown") ? "markdown"
                                                        : "text";
    if (!ms_call_return(call, ms_page_read(visit->page, form, visit->deadline, error)))
        return FALSE;
    const char *content = ms_json_get_string(call->result, form);
    g_string_append(g_string_append(ms_call_text(call), content), *content ? "\n" : "");
    return TRUE;
}

static gboolean produce_result(const Visit *visit, GError **error)
{
    const char *script = ms_call_string(visit->call, "eval");
    const char *selector = ms_call_string(visit->call, "extract");
    while (wait_until_ready(visit, error)) {
        if (visit->collection)
            return ms_collection_run(visit->collection, visit->deadline, error);
        if (script     ? ms_call_evaluate(visit->call, visit->page, script, visit->deadline, error)
            : selector ? extract(visit, selector, error)
                       : read_whole_page(visit, error))
            return TRUE;
        if (!ms_page_may_retry(error, script ? MS_SCRIPT_ACTS : MS_SCRIPT_READS))
            break;
    }
    return FALSE;
}

static gboolean save_pictures(const Visit *visit, gboolean failed, GError **error)
{
    const char *screenshot = ms_call_string(visit->call, "screenshot");
    const char *pdf = ms_call_string(visit->call, "pdf");
    gboolean full_page = ms_call_flag(visit->call, "full-page");
    if (failed && (screenshot || pdf) && !ms_page_answers(visit->page))
        return ms_fail(error, MS_ERROR_TIMEOUT, "timeout", "there is no page to take a picture of");
    return (!screenshot ||
            ms_save_capture(ms_page_screenshot(visit->page, ms_screenshot_format(screenshot, NULL),
                                               full_page, visit->deadline, error),
                            screenshot, error)) &&
           (!pdf || ms_save_capture(ms_page_pdf(visit->page, visit->deadline, error), pdf, error));
}

/* The picture of a page that failed a check is the one that is most wanted. */
static gboolean leave_evidence(Visit *visit, const GError *failure, GError **error)
{
    MsErrorCode code = failure ? ms_error_get_code(failure) : MS_ERROR_CHECK;
    if (failure || ms_recording_is_wanted(visit->recording))
        visit->deadline = MAX(visit->deadline, ms_deadline_in(GRACE_SECONDS));
    gboolean pictured = (code != MS_ERROR_CHECK && code != MS_ERROR_TIMEOUT) ||
                        save_pictures(visit, failure != NULL, error);
    return ms_recording_finish(visit->recording, visit->deadline, pictured ? error : NULL) &&
           pictured;
}

static gboolean visit_page(Visit *visit, GError **error)
{
    MsCall *call = visit->call;
    if (!ms_recording_start(visit->recording, visit->page, visit->deadline, error))
        return FALSE;
    if (visit->collection)
        ms_collection_start(visit->collection, visit->page);
    gboolean done =
        ms_page_navigate(visit->page, ms_call_string(call, "url"), visit->deadline, error) &&
        produce_result(visit, error);
    /* A harvest that was given no --timeout takes as long as its list does. */
    if (visit->collection && !ms_call_value(call, "timeout"))
        visit->deadline = ms_deadline_in(MS_PAGE_SECONDS);
    if (done && ms_recording_settle(visit->recording, visit->deadline, error))
        return leave_evidence(visit, NULL, error);

    g_autoptr(GError) lesser = NULL;
    if (!leave_evidence(visit, *error, &lesser))
        ms_host_note(call->host, "%s", lesser->message);
    return FALSE;
}

static gboolean check_options(const MsCall *call, GError **error)
{
    static const char *const for_items[] = {"field", "limit"};
    for (gsize i = 0; i < G_N_ELEMENTS(for_items); i++)
        if (ms_call_value(call, for_items[i]) && !ms_call_value(call, "extract") &&
            !ms_call_value(call, "collect"))
            return ms_fail(error, MS_ERROR_USAGE, "usage", "--%s needs --extract or --collect",
                           for_items[i]);

    static const char *const files[] = {"output", "network-log", "har", "screenshot", "pdf"};
    g_autoptr(GHashTable) paths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(files); i++) {
        const char *path = ms_call_string(call, files[i]);
        if (path && !g_hash_table_add(paths, g_canonicalize_filename(path, NULL)))
            return ms_fail(error, MS_ERROR_USAGE, "usage", "--%s needs a file of its own, not %s",
                           files[i], path);
    }
    const char *screenshot = ms_call_string(call, "screenshot");
    if (screenshot && !ms_screenshot_format(screenshot, error))
        return FALSE;
    static const char *const sought[] = {"expect", "expect-text", "collect", "next", "until", NULL};
    return ms_call_check_not_blank(call, sought, error);
}

static gboolean browse(MsCall *call, GError **error)
{
    g_autoptr(MsJson) fields = ms_fields_parse(ms_call_value(call, "field"), error);
    if (!fields || !check_options(call, error))
        return FALSE;

    /* Declared first, so that it outlives those that listen to its page. */
    g_autoptr(MsSession) session = NULL;
    g_autoptr(MsRecording) recording = ms_recording_new(call, error);
    g_autoptr(MsCollection) collection = recording && ms_call_value(call, "collect")
                                             ? ms_collection_new(call, fields, recording, error)
                                             : NULL;
    if (*error || !(session = ms_call_open_page(call, error)))
        return FALSE;
    return visit_page(&(Visit){call, fields, recording, collection, ms_session_page(session),
                               ms_session_deadline(session)},
                      error);
}

static const MsParam browse_params[] = {
    {"url", MS_PARAM_URL, NULL, "The page to open", MS_PARAM_POSITIONAL | MS_PARAM_REQUIRED},
    {"wait", MS_PARAM_TEXT, "SELECTOR", "Wait for this, instead of for the page to load"},
    {"markdown", MS_PARAM_FLAG, NULL, "Print the page as Markdown", .excludes = "output"},
    {"html", MS_PARAM_FLAG, NULL, "Print the page's HTML as it now is", .excludes = "output"},
    {"eval", MS_PARAM_TEXT, "JS",
     "Print a script's value: a string as it is, anything else as JSON", MS_PARAM_STDIN,
     .excludes = "output"},
    {"extract", MS_PARAM_TEXT, "SELECTOR", "Wait for this, and print an item for each match",
     .excludes = "output"},
    {"field", MS_PARAM_TEXT, "NAME=SEL[@ATTR]",
     "A field of each item: the text or attribute of SEL within it, or of the item if SEL is empty",
     MS_PARAM_REPEATED},
    {"limit", MS_PARAM_COUNT, "N", "Return at most N items"},
    {"screenshot", MS_PARAM_FILE, "FILE", "Save a picture: .png, .jpg or .webp"},
    {"full-page", MS_PARAM_FLAG, NULL, "Picture the whole page, not just what is in view",
     .needs = "screenshot"},
    {"pdf", MS_PARAM_FILE, "FILE", "Save the page as a PDF"},
    {"expect", MS_PARAM_TEXT, "SELECTOR", "Fail unless the page comes to show this",
     MS_PARAM_REPEATED},
    {"expect-text", MS_PARAM_TEXT, "TEXT", "Fail unless the page comes to show this text",
     MS_PARAM_REPEATED},
    {0},
};

static const MsCommand commands[] = {
    {
        .path = "browse",
        .summary = "Open a page, and print its text or what you ask of it",
        .details = "Selectors reach into open shadow roots and same-origin frames. The default "
                   "timeout is 30 seconds.",
        .params = {browse_params, ms_recording_params, ms_collection_params, ms_page_params,
                   ms_session_params},
        .examples = MS_EXAMPLES(
            "browse example.com", "browse example.com --eval 'document.title'",
            "browse lobste.rs --extract .story --field title=.u-url --field url=.u-url@href --json",
            "browse example.com --screenshot page.png --full-page",
            "browse example.com --expect h1 --expect-no-errors --console --har page.har",
            "browse lobste.rs --collect .story --next '.morelink a:last-child' --limit 100"),
        .for_agents = MS_FOR_AGENTS("url", "wait", "markdown", "extract", "field", "limit"),
        .run = browse,
    },
    {0},
};

const MsFamily ms_browse_family = {"Pages", 20, commands};
