#include "cdp/envelope.h"

#include "base/json.h"

#define MAX_ID_DIGITS 10

void ms_envelope_write_call(GString *out, int id, const char *session, const char *method,
                            const char *params, va_list values)
{
    ms_json_write_format(out, "{'id':%d,'method':%s,'params':", id, method);
    ms_json_write_valist(out, params, values);
    if (session)
        ms_json_write_format(out, ",'sessionId':%s", session);
    g_string_append_c(out, '}');
}

static gboolean skip(const char **cursor, const char *end, const char *literal)
{
    gsize length = strlen(literal);
    if ((gsize)(end - *cursor) < length || memcmp(*cursor, literal, length) != 0)
        return FALSE;
    *cursor += length;
    return TRUE;
}

static gboolean is_name_character(char c)
{
    return g_ascii_isalnum(c) || c == '.' || c == '-' || c == '_';
}

/* The object ends right after this string, so the member cannot be one of a nested object. */
static void read_session(MsEnvelope *envelope, const char *text, const char *end)
{
    static const char key[] = ",\"sessionId\":\"";
    const char *close = end - MIN(end - text, 2);
    const char *start = close;
    while (start > text && close - start < MS_ENVELOPE_NAME_SIZE - 1 &&
           is_name_character(start[-1]))
        start--;
    const char *member = start - MIN((gsize)(start - text), strlen(key));
    gsize length = close - start;
    if (skip(&member, start, key) && skip(&close, end, "\"}"))
        memcpy(envelope->session, start, length);
}

gboolean ms_envelope_read(MsEnvelope *envelope, const char *text, gsize length)
{
    *envelope = (MsEnvelope){0};
    const char *end = text + length;
    const char *at = text;
    if (skip(&at, end, "{\"id\":")) {
        gint64 id = 0;
        for (int digits = 0; at < end && g_ascii_isdigit(*at) && digits < MAX_ID_DIGITS; digits++)
            id = id * 10 + (*at++ - '0');
        envelope->id = id <= G_MAXINT ? (int)id : 0;
        envelope->after_id = at - text;
    }
    if (skip(&at, end, envelope->id ? ",\"method\":\"" : "{\"method\":\""))
        for (int i = 0; at < end && is_name_character(*at) && i < MS_ENVELOPE_NAME_SIZE - 1; i++)
            envelope->method[i] = *at++;
    read_session(envelope, text, end);
    return envelope->id > 0 || *envelope->method;
}
