#include "base/error.h"
#include "base/file.h"
#include "command/session-params.h"
#include "page/capture.h"
#include "page/content.h"
#include "page/navigate.h"
#include "page/script.h"
#include "page/wait.h"
#include "plugin/display.h"

#define DEFAULT_SECONDS 30
/* How long the load event may keep a parsed page waiting. */
#define SETTLE_SECONDS 5
#define LARGEST_VIEWPORT 16384

typedef struct {
    MsCall *call;
    const MsJson *fields;
    MsPage *page;
    MsDeadline deadline;
} Visit;

typedef struct {
    guint64 width;
    guint64 height;
} Viewport;

static gboolean parse_viewport(const char *text, Viewport *viewport, GError **error)
{
    g_auto(GStrv) sides = text ? g_strsplit_set(text, "xX", -1) : NULL;
    return !text ||
           (g_strv_length(sides) == 2 &&
            g_ascii_string_to_unsigned(sides[0], 10, 1, LARGEST_VIEWPORT, &viewport->width, NULL) &&
            g_ascii_string_to_unsigned(sides[1], 10, 1, LARGEST_VIEWPORT, &viewport->height,
                                       NULL)) ||
           ms_fail(error, MS_ERROR_USAGE, "usage",
                   "--viewport takes WIDTHxHEIGHT, such as 1280x720, each up to %d",
                   LARGEST_VIEWPORT);
}

static gboolean wait_until_ready(const Visit *visit, GError **error)
{
    const char *awaited = ms_call_string(visit->call, "wait");
    const char *extracted = ms_call_string(visit->call, "extract");
    if ((awaited && !ms_page_wait_for(visit->page, awaited, visit->deadline, error)) ||
        (extracted && !ms_page_wait_for(visit->page, extracted, visit->deadline, error)))
        return FALSE;

    gboolean pictured =
        ms_call_value(visit->call, "screenshot") || ms_call_value(visit->call, "pdf");
    if ((awaited || extracted) && !pictured)
        return TRUE;
    double left = ms_deadline_poll_timeout(visit->deadline) / 1000.0;
    return ms_page_wait_loaded(visit->page, ms_deadline_in(MIN(SETTLE_SECONDS, left / 2)),
                               visit->deadline, error);
}

static gboolean evaluate(const Visit *visit, const char *script, GError **error)
{
    MsCall *call = visit->call;
    if (!ms_call_return(call, ms_page_evaluate(visit->page, script, NULL, visit->deadline, error)))
        return FALSE;
    if (call->format != MS_FORMAT_TEXT)
        return TRUE;
    call->verbatim = TRUE;
    if (ms_json_type(call->result) == MS_JSON_MISSING)
        ms_call_say(call, "undefined");
    else if (ms_json_string(call->result))
        g_string_append_c(g_string_append(ms_call_text(call), ms_json_string(call->result)), '\n');
    else
        ms_json_write_format(ms_call_text(call), "%p\n", call->result);
    return TRUE;
}

static gboolean extract(const Visit *visit, const char *selector, GError **error)
{
    MsCall *call = visit->call;
    if (!ms_call_return(
            call, ms_page_extract(visit->page, selector, visit->fields, visit->deadline, error)))
        return FALSE;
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
        if (script     ? evaluate(visit, script, error)
            : selector ? extract(visit, selector, error)
                       : read_whole_page(visit, error))
            return TRUE;
        if (!ms_page_may_retry(error, script ? MS_SCRIPT_ACTS : MS_SCRIPT_READS))
            break;
    }
    return FALSE;
}

/* Takes over `bytes`, which is NULL if they could not be made. */
static gboolean save(GBytes *bytes, const char *path, GError **error)
{
    g_autoptr(GBytes) owned = bytes;
    return owned &&
           ms_file_export(path, g_bytes_get_data(owned, NULL), g_bytes_get_size(owned), error);
}

static gboolean save_pictures(const Visit *visit, GError **error)
{
    const char *screenshot = ms_call_string(visit->call, "screenshot");
    const char *pdf = ms_call_string(visit->call, "pdf");
    gboolean full_page = ms_call_flag(visit->call, "full-page");
    return (!screenshot || save(ms_page_screenshot(visit->page, ms_screenshot_format(screenshot),
                                                   full_page, visit->deadline, error),
                                screenshot, error)) &&
           (!pdf || save(ms_page_pdf(visit->page, visit->deadline, error), pdf, error));
}

static gboolean browse(MsCall *call, GError **error)
{
    Viewport viewport = {0};
    g_autoptr(MsJson) fields = ms_fields_parse(ms_call_value(call, "field"), error);
    if (!fields || !parse_viewport(ms_call_string(call, "viewport"), &viewport, error))
        return FALSE;

    MsSessionOptions options = ms_call_session_options(call);
    options.url = ms_call_string(call, "url");
    options.insecure = ms_call_flag(call, "insecure");
    if (options.timeout == 0)
        options.timeout = DEFAULT_SECONDS;
    g_autoptr(MsSession) session = ms_session_open(&options, call->host, error);
    if (!session)
        return FALSE;

    Visit visit = {call, fields, ms_session_page(session), ms_session_deadline(session)};
    ms_json_foreach(status, ms_call_value(call, "allow-status"))
        ms_page_allow_status(visit.page, (int)ms_json_number(status, 0));
    return (!viewport.width || ms_page_set_viewport(visit.page, (int)viewport.width,
                                                    (int)viewport.height, visit.deadline, error)) &&
           ms_page_navigate(visit.page, ms_call_string(call, "url"), visit.deadline, error) &&
           produce_result(&visit, error) && save_pictures(&visit, error);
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
     MS_PARAM_REPEATED, .needs = "extract"},
    {"limit", MS_PARAM_COUNT, "N", "Return at most N items", .needs = "extract"},
    {"viewport", MS_PARAM_TEXT, "WxH", "The size of the page, such as 390x844"},
    {"screenshot", MS_PARAM_FILE, "FILE", "Save a picture: .png, .jpg or .webp"},
    {"full-page", MS_PARAM_FLAG, NULL, "Picture the whole page, not just what is in view",
     .needs = "screenshot"},
    {"pdf", MS_PARAM_FILE, "FILE", "Save the page as a PDF"},
    {"allow-status", MS_PARAM_COUNT, "CODE", "Accept this HTTP error status", MS_PARAM_REPEATED},
    {"insecure", MS_PARAM_FLAG, NULL, "Accept any TLS certificate"},
    {0},
};

static const MsCommand commands[] = {
    {
        .path = "browse",
        .summary = "Open a page, and print its text or what you ask of it",
        .details = "Selectors reach into open shadow roots and same-origin frames. The default "
                   "timeout is 30 seconds.",
        .params = {browse_params, ms_session_params},
        .examples = MS_EXAMPLES(
            "browse example.com", "browse example.com --eval 'document.title'",
            "browse lobste.rs --extract .story --field title=.u-url --field url=.u-url@href --json",
            "browse example.com --screenshot page.png --full-page"),
        .run = browse,
    },
    {0},
};

const MsFamily ms_browse_family = {"Pages", 20, commands};
