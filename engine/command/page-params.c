#include "command/page-params.h"

#include "base/error.h"
#include "command/session-params.h"
#include "page/navigate.h"

#define LARGEST_VIEWPORT 16384

typedef struct {
    guint64 width;
    guint64 height;
} Viewport;

const MsParam ms_page_params[] = {
    {"viewport", MS_PARAM_TEXT, "WxH", "The size of the page, such as 390x844"},
    {"allow-status", MS_PARAM_COUNT, "CODE", "Accept this HTTP error status", MS_PARAM_REPEATED},
    {"insecure", MS_PARAM_FLAG, NULL, "Accept any TLS certificate"},
    {0},
};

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

static gboolean is_blank(const MsJson *value)
{
    ms_json_foreach(repeated, value)
        if (is_blank(repeated))
            return TRUE;
    const char *text = ms_json_string(value);
    return text && !text[strspn(text, " \t\r\n")];
}

gboolean ms_call_check_not_blank(const MsCall *call, const char *const *options, GError **error)
{
    for (; *options; options++)
        if (is_blank(ms_call_value(call, *options)))
            return ms_fail(error, MS_ERROR_USAGE, "usage", "--%s is empty", *options);
    return TRUE;
}

MsSession *ms_call_open_page(const MsCall *call, GError **error)
{
    Viewport viewport = {0};
    if (!parse_viewport(ms_call_string(call, "viewport"), &viewport, error))
        return NULL;

    MsSessionOptions options = ms_call_session_options(call);
    options.url = ms_call_string(call, "url");
    options.insecure = ms_call_flag(call, "insecure");
    if (options.timeout == 0)
        options.timeout = MS_PAGE_SECONDS;
    g_autoptr(MsSession) session = ms_session_open(&options, call->host, error);
    if (!session)
        return NULL;

    MsPage *page = ms_session_page(session);
    ms_json_foreach(status, ms_call_value(call, "allow-status"))
        ms_page_allow_status(page, (int)ms_json_number(status, 0));
    if (viewport.width && !ms_page_set_viewport(page, (int)viewport.width, (int)viewport.height,
                                                ms_session_deadline(session), error))
        return NULL;
    return g_steal_pointer(&session);
}
