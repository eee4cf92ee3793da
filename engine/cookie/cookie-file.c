#include "cookie/cookie-file.h"

#include "base/error.h"
#include "cookie/cookie-json.h"

#include <math.h>

#define BOM "\xef\xbb\xbf"
#define HTTP_ONLY_MARK "#HttpOnly_"

enum {
    DOMAIN_FIELD,
    SUBDOMAINS_FIELD,
    PATH_FIELD,
    SECURE_FIELD,
    EXPIRES_FIELD,
    NAME_FIELD,
    VALUE_FIELD,
    FIELD_COUNT,
};

static gboolean fail_line(const char *cause, GError **error)
{
    return ms_fail(error, MS_ERROR_FAILED, "invalid_cookie", "%s", cause);
}

/* Cuts `line` up in place, so that no copy of the value is left to wipe. */
static gboolean split_fields(char *line, const char *fields[FIELD_COUNT], GError **error)
{
    /* Editors trim the tab that stands before an empty value. */
    fields[VALUE_FIELD] = "";
    int count = 0;
    while (line && count < FIELD_COUNT) {
        char *tab = strchr(line, '\t');
        if (tab)
            *tab = '\0';
        fields[count++] = g_strstrip(line);
        line = tab ? tab + 1 : NULL;
    }
    return (count >= VALUE_FIELD && !line) ||
           fail_line("this is neither JSON nor a cookies.txt row, whose 7 fields are separated "
                     "by tabs",
                     error);
}

static gboolean read_flag(const char *text, gboolean *flag, GError **error)
{
    *flag = g_ascii_strcasecmp(text, "TRUE") == 0;
    return *flag || g_ascii_strcasecmp(text, "FALSE") == 0 ||
           fail_line("the second and fourth fields must be TRUE or FALSE", error);
}

static gboolean read_expiry(const char *text, double *expires, GError **error)
{
    char *rest = NULL;
    double seconds = g_ascii_strtod(text, &rest);
    *expires = ms_cookie_expiry_from(seconds);
    return (!*rest && isfinite(seconds)) ||
           fail_line("the fifth field must be a number of seconds since 1970", error);
}

static gboolean read_line(char *line, GPtrArray *cookies, GError **error)
{
    gboolean http_only = g_ascii_strncasecmp(line, HTTP_ONLY_MARK, strlen(HTTP_ONLY_MARK)) == 0;
    if (!*line || (*line == '#' && !http_only))
        return TRUE;

    const char *fields[FIELD_COUNT] = {0};
    if (!split_fields(http_only ? line + strlen(HTTP_ONLY_MARK) : line, fields, error))
        return FALSE;
    MsCookie *cookie = ms_cookie_new(fields[NAME_FIELD], fields[VALUE_FIELD], fields[DOMAIN_FIELD],
                                     fields[PATH_FIELD]);
    g_ptr_array_add(cookies, cookie);

    gboolean subdomains = FALSE;
    gboolean valid = read_flag(fields[SUBDOMAINS_FIELD], &subdomains, error) &&
                     read_flag(fields[SECURE_FIELD], &cookie->secure, error) &&
                     read_expiry(fields[EXPIRES_FIELD], &cookie->expires, error);
    cookie->host_only &= !subdomains;
    cookie->http_only = http_only;
    return valid;
}

static GPtrArray *parse_table(const char *text, gsize length, GError **error)
{
    g_autoptr(GPtrArray) cookies = ms_cookies_new();
    const char *end = text + length;
    for (guint number = 1; text < end; number++) {
        const char *stop = text;
        while (stop < end && *stop != '\r' && *stop != '\n')
            stop++;
        g_autoptr(MsSecretBuffer) line = g_string_new_len(text, stop - text);
        gboolean valid = g_utf8_validate_len(line->str, line->len, NULL)
                             ? read_line(g_strstrip(line->str), cookies, error)
                             : fail_line("the text is not UTF-8; save it as UTF-8", error);
        if (!valid) {
            g_prefix_error(error, "line %u: ", number);
            return NULL;
        }
        text = end - stop >= 2 && memcmp(stop, "\r\n", 2) == 0 ? stop + 2 : MIN(stop + 1, end);
    }
    return g_steal_pointer(&cookies);
}

static GPtrArray *parse_json(const char *text, gsize length, GError **error)
{
    g_autoptr(MsSecretJson) json = ms_json_parse(text, (gssize)length, MS_JSON_STRICT, error);
    if (!json)
        return NULL;
    gboolean wrapped = ms_json_type(json) == MS_JSON_OBJECT;
    return ms_cookies_from_json(wrapped ? ms_json_get(json, "cookies") : json, error);
}

GPtrArray *ms_cookie_file_parse(const char *text, gsize length, GError **error)
{
    if (length >= strlen(BOM) && memcmp(text, BOM, strlen(BOM)) == 0) {
        text += strlen(BOM);
        length -= strlen(BOM);
    }
    gsize first = 0;
    while (first < length && g_ascii_isspace(text[first]))
        first++;
    /* A row may start with a bracket too: [::1] is a host. */
    gboolean json = first < length && (text[first] == '{' || text[first] == '[') &&
                    !(first + 1 < length && text[first + 1] == ':');
    return json ? parse_json(text, length, error) : parse_table(text, length, error);
}
