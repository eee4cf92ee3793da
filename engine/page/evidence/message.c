#include "page/evidence/message.h"

#include "page/evidence/exchange.h"
#include "page/evidence/mask.h"

static void append_preview(GString *out, const MsJson *preview)
{
    gboolean list = g_strcmp0(ms_json_get_string(preview, "subtype"), "array") == 0;
    const MsJson *properties = ms_json_get(preview, "properties");
    g_string_append_c(out, list ? '[' : '{');
    ms_json_foreach(property, properties) {
        const char *name = ms_json_get_string(property, "name");
        const char *value = ms_json_get_string(property, "value");
        if (!list && name)
            g_string_append_printf(out, "%s: ", name);
        if (value && g_strcmp0(ms_json_get_string(property, "type"), "string") == 0)
            ms_json_write_string(out, value);
        else
            g_string_append(out, value && *value ? value : "…");
        g_string_append(out, ms_json_next(property) ? ", " : "");
    }
    g_string_append(out, ms_json_get_boolean(preview, "overflow") ? ", …" : "");
    g_string_append_c(out, list ? ']' : '}');
}

/* `object` is a RemoteObject. */
static void append_object(GString *out, const MsJson *object)
{
    const char *subtype = ms_json_get_string(object, "subtype");
    const char *description = ms_json_get_string(object, "description");
    const MsJson *value = ms_json_get(object, "value");
    if (ms_json_get(object, "preview") && (!subtype || g_str_equal(subtype, "array"))) {
        append_preview(out, ms_json_get(object, "preview"));
    } else if (description) {
        const char *stack = strstr(description, "\n    at ");
        g_string_append_len(out, description, stack ? stack - description : -1);
    } else if (ms_json_string(value) || !value) {
        g_string_append(out, value ? ms_json_string(value) : "undefined");
    } else {
        ms_json_write(out, value, MS_JSON_COMPACT);
    }
}

static void append_arguments(GString *out, const MsJson *arguments)
{
    const MsJson *next = ms_json_first(arguments);
    const char *format = ms_json_get_string(next, "value");
    if (format)
        next = ms_json_next(next);
    for (; format && *format; format++) {
        if (*format != '%' || !next || !format[1] || !strchr("sdifoOc", format[1])) {
            g_string_append_c(out, *format);
            continue;
        }
        if (*++format != 'c')
            append_object(out, next);
        next = ms_json_next(next);
    }
    for (; next; next = ms_json_next(next))
        append_object(g_string_append(out, out->len ? " " : ""), next);
}

static const char *level_of(const char *type)
{
    static const char *const levels[][2] = {
        {"error", "error"}, {"assert", "error"}, {"warning", "warning"},
        {"info", "info"},   {"debug", "debug"},  {"verbose", "debug"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(levels); i++)
        if (g_strcmp0(type, levels[i][0]) == 0)
            return levels[i][1];
    return "log";
}

static MsJson *count_from_one(const MsJson *place, const char *key)
{
    double index = ms_json_get_number(place, key, -1);
    return index < 0 ? ms_json_build("null") : ms_json_new_number(index + 1);
}

static MsJson *new_message(const char *type, const char *source, const char *text,
                           const MsJson *details)
{
    const MsJson *frame =
        ms_json_first(ms_json_get(ms_json_get(details, "stackTrace"), "callFrames"));
    const MsJson *place = ms_json_get(details, "url") || !frame ? details : frame;
    const char *url = ms_json_get_string(place, "url");
    g_autofree char *masked = url && *url ? ms_mask_url(url) : NULL;
    MsJson *message = ms_json_build("{'level':%s,'source':%s,'text':%s,'url':%s}", level_of(type),
                                    source, text ? text : "", masked);
    ms_json_set(message, "line", count_from_one(place, "lineNumber"));
    ms_json_set(message, "column", count_from_one(place, "columnNumber"));
    return message;
}

static MsJson *from_exception(const MsJson *details)
{
    g_autoptr(GString) text = g_string_new(ms_json_get_string(details, "text"));
    const MsJson *thrown = ms_json_get(details, "exception");
    if (thrown)
        append_object(g_string_append_c(text, ' '), thrown);
    return new_message("error", "exception", text->str, details);
}

/* The browser quotes addresses in its own messages. */
static MsJson *from_browser(const MsJson *entry)
{
    const char *source = ms_json_get_string(entry, "source");
    const char *text = ms_json_get_string(entry, "text");
    /* A worker's messages also come through its own session. */
    if (!text || g_strcmp0(source, "worker") == 0 ||
        ms_is_default_icon(ms_json_get_string(entry, "url")))
        return NULL;
    g_auto(GStrv) pieces = g_strsplit(text, "'", -1);
    for (char **piece = pieces; *piece; piece++) {
        g_autofree char *plain = *piece;
        *piece = strstr(plain, "://") ? ms_mask_url(plain) : g_strdup(plain);
    }
    g_autofree char *masked = g_strjoinv("'", pieces);
    return new_message(ms_json_get_string(entry, "level"), source, masked, entry);
}

MsJson *ms_message_from_event(const char *method, const MsJson *params)
{
    if (g_str_equal(method, "Runtime.exceptionThrown"))
        return from_exception(ms_json_get(params, "exceptionDetails"));
    if (g_str_equal(method, "Log.entryAdded"))
        return from_browser(ms_json_get(params, "entry"));
    const char *type = ms_json_get_string(params, "type");
    if (!g_str_equal(method, "Runtime.consoleAPICalled") || g_strcmp0(type, "endGroup") == 0)
        return NULL;
    g_autoptr(GString) text = g_string_new(NULL);
    append_arguments(text, ms_json_get(params, "args"));
    return new_message(type, "console", text->str, params);
}

char *ms_message_describe(const MsJson *message)
{
    GString *out = g_string_new(NULL);
    g_string_printf(out, "%s: %s", ms_json_get_string(message, "level"),
                    ms_json_get_string(message, "text"));
    const char *url = ms_json_get_string(message, "url");
    if (!url)
        return g_string_free(out, FALSE);
    g_string_append_printf(out, " (%s", url);
    for (const MsJson *number = ms_json_get(message, "line"); ms_json_number(number, 0) > 0;
         number = ms_json_next(number))
        g_string_append_printf(out, ":%.0f", ms_json_number(number, 0));
    return g_string_free(g_string_append_c(out, ')'), FALSE);
}
