/* Written here, not by cJSON, because the canonical form must outlive any version of a library. */
#include "base/json-private.h"

#include <cJSON.h>
#include <math.h>

static void write_escape(GString *out, guint code)
{
    if (code == '"' || code == '\\')
        g_string_append_c(g_string_append_c(out, '\\'), (char)code);
    else if (code == '\n')
        g_string_append(out, "\\n");
    else if (code == '\t')
        g_string_append(out, "\\t");
    else if (code == '\r')
        g_string_append(out, "\\r");
    else
        g_string_append_printf(out, "\\u%04x", code);
}

/* DEL and the C1 controls are escaped too, since terminals obey them. */
void ms_json_write_string(GString *out, const char *text)
{
    g_autofree char *repaired =
        g_utf8_validate(text, -1, NULL) ? NULL : g_utf8_make_valid(text, -1);
    const char *plain = repaired ? repaired : text;
    const char *at = plain;

    g_string_append_c(out, '"');
    for (; *at; at++) {
        guchar byte = *at;
        gboolean c1 = byte == 0xc2 && (guchar)at[1] < 0xa0;
        if (byte >= ' ' && byte != '"' && byte != '\\' && byte != 0x7f && !c1)
            continue;
        g_string_append_len(out, plain, at - plain);
        at += c1;
        write_escape(out, (guchar)*at);
        plain = at + 1;
    }
    g_string_append_len(out, plain, at - plain);
    g_string_append_c(out, '"');
}

static void write_double(GString *out, double number)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(text, sizeof text, "%.15g", number);
    if (g_ascii_strtod(text, NULL) != number)
        g_ascii_formatd(text, sizeof text, "%.17g", number);
    g_string_append(out, isfinite(number) ? text : "null");
}

static void write_number(GString *out, const MsJson *value, MsJsonStyle style)
{
    const char *spelling = value->valuestring;
    if (spelling && (style != MS_JSON_CANONICAL || !strpbrk(spelling, ".eE")))
        g_string_append(out, spelling);
    else
        write_double(out, value->valuedouble);
}

static void write_line_break(GString *out, MsJsonStyle style, guint depth)
{
    if (style != MS_JSON_PRETTY)
        return;
    g_string_append_c(out, '\n');
    for (guint i = 0; i < depth; i++)
        g_string_append(out, "  ");
}

static int compare_keys(gconstpointer a, gconstpointer b)
{
    return strcmp((*(const MsJson *const *)a)->string, (*(const MsJson *const *)b)->string);
}

static void write_value(GString *out, const MsJson *value, MsJsonStyle style, guint depth);

static void write_member(GString *out, const MsJson *member, gboolean keyed, MsJsonStyle style,
                         guint depth)
{
    write_line_break(out, style, depth);
    if (keyed) {
        ms_json_write_string(out, member->string);
        g_string_append(out, style == MS_JSON_PRETTY ? ": " : ":");
    }
    write_value(out, member, style, depth);
    g_string_append_c(out, ',');
}

static void write_sorted_members(GString *out, const MsJson *object)
{
    g_autoptr(GPtrArray) members = g_ptr_array_new();
    ms_json_foreach(member, object)
        g_ptr_array_add(members, member);
    g_ptr_array_sort(members, compare_keys);
    for (guint i = 0; i < members->len; i++)
        write_member(out, members->pdata[i], TRUE, MS_JSON_CANONICAL, 0);
}

/* Each is followed by a comma. */
static void write_members(GString *out, const MsJson *container, MsJsonStyle style, guint depth)
{
    const char *lines = ms_json_packed_lines(container);
    if (lines && style == MS_JSON_COMPACT) {
        gsize start = out->len;
        for (char *at = g_string_append(out, lines)->str + start; (at = strchr(at, '\n'));)
            *at = ',';
    } else if (cJSON_IsObject(container) && style == MS_JSON_CANONICAL) {
        write_sorted_members(out, container);
    } else {
        g_auto(MsJsonWalk) walk = ms_json_walk(container);
        for (const MsJson *member; (member = ms_json_walk_next(&walk));)
            write_member(out, member, cJSON_IsObject(container), style, depth);
    }
}

static void write_container(GString *out, const MsJson *value, MsJsonStyle style, guint depth)
{
    g_string_append_c(out, cJSON_IsObject(value) ? '{' : '[');
    if (ms_json_has_members(value)) {
        write_members(out, value, style, depth + 1);
        write_line_break(g_string_truncate(out, out->len - 1), style, depth);
    }
    g_string_append_c(out, cJSON_IsObject(value) ? '}' : ']');
}

static void write_value(GString *out, const MsJson *value, MsJsonStyle style, guint depth)
{
    switch (ms_json_type(value)) {
    case MS_JSON_MISSING:
    case MS_JSON_NULL:
        g_string_append(out, "null");
        break;
    case MS_JSON_BOOLEAN:
        g_string_append(out, ms_json_is_true(value) ? "true" : "false");
        break;
    case MS_JSON_NUMBER:
        write_number(out, value, style);
        break;
    case MS_JSON_STRING:
        ms_json_write_string(out, value->valuestring);
        break;
    case MS_JSON_ARRAY:
    case MS_JSON_OBJECT:
        write_container(out, value, style, depth);
        break;
    }
}

void ms_json_write(GString *out, const MsJson *value, MsJsonStyle style)
{
    write_value(out, value, style, 0);
}

void ms_json_write_lines(GString *out, const MsJson *array)
{
    const char *lines = ms_json_packed_lines(array);
    if (lines)
        g_string_append(out, lines);
    ms_json_foreach(member, lines ? NULL : array)
        ms_json_write_format(out, "%p\n", member);
}

char *ms_json_print(const MsJson *value, MsJsonStyle style)
{
    GString *out = g_string_new(NULL);
    ms_json_write(out, value, style);
    return g_string_free(out, FALSE);
}

char *ms_json_to_text(const MsJson *value)
{
    if (cJSON_IsString(value))
        return g_strdup(value->valuestring);
    return ms_json_type(value) <= MS_JSON_NULL ? g_strdup("")
                                               : ms_json_print(value, MS_JSON_COMPACT);
}

void ms_json_write_valist(GString *out, const char *format, va_list values)
{
    for (const char *at = format; *at; at++) {
        if (*at != '%') {
            g_string_append_c(out, *at == '\'' ? '"' : *at);
        } else if (*++at == 's') {
            const char *text = va_arg(values, const char *);
            if (text)
                ms_json_write_string(out, text);
            else
                g_string_append(out, "null");
        } else if (*at == 'd') {
            g_string_append_printf(out, "%d", va_arg(values, int));
        } else if (g_str_has_prefix(at, "lld")) {
            g_string_append_printf(out, "%lld", va_arg(values, long long));
            at += 2;
        } else if (*at == 'f') {
            write_double(out, va_arg(values, double));
        } else if (*at == 'i') {
            g_string_append(out, va_arg(values, gboolean) ? "true" : "false");
        } else {
            g_assert(*at == 'p');
            ms_json_write(out, va_arg(values, const MsJson *), MS_JSON_COMPACT);
        }
    }
}

void ms_json_write_format(GString *out, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    ms_json_write_valist(out, format, values);
    va_end(values);
}

MsJson *ms_json_build(const char *format, ...)
{
    g_autoptr(GString) text = g_string_new(NULL);
    va_list values;
    va_start(values, format);
    ms_json_write_valist(text, format, values);
    va_end(values);

    MsJson *value = ms_json_parse(text->str, (gssize)text->len, MS_JSON_LENIENT, NULL);
    g_assert(value);
    return value;
}
