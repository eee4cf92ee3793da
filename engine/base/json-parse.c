/* cJSON builds the tree. A scan before it and a walk after it make up for what it lets through
 * (duplicate keys, trailing bytes), fails on (half an emoji) or loses (U+0000, long numbers). */
#include "base/error.h"
#include "base/json-private.h"

#include <cJSON.h>

#define EXACT_DIGITS 15
#define ESCAPE_LENGTH 6
#define LEAST_PACKED_BYTES ((gsize)256 * 1024)

/* A number that a double might not give back as it was written. */
typedef struct {
    gsize ordinal;
    const char *start;
    gsize length;
} Spelling;

typedef struct {
    const char *text;
    const char *end;
    MsJsonRules rules;
    char *repaired; /* a copy of the text, made at the first repair */
    GArray *spellings;
    gsize numbers_seen;
    guint spellings_kept;
} Scan;

static void scan_clear(Scan *scan)
{
    g_free(scan->repaired);
    g_array_unref(scan->spellings);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Scan, scan_clear)

static gboolean fail_at(const Scan *scan, const char *place, const char *cause, GError **error)
{
    guint line = 1;
    guint column = 1;
    for (const char *at = scan->text; at < place; at++) {
        line += *at == '\n';
        column = *at == '\n' ? 1 : column + ((*at & 0xc0) != 0x80);
    }
    return ms_fail(error, MS_ERROR_FAILED, "invalid_json", "line %u, column %u: %s", line, column,
                   cause);
}

/* The UTF-16 unit of the \uXXXX at `at`, or -1. */
static int escaped_unit(const Scan *scan, const char *at)
{
    if (scan->end - at < ESCAPE_LENGTH || at[0] != '\\' || at[1] != 'u')
        return -1;
    int unit = 0;
    for (int i = 2; i < ESCAPE_LENGTH; i++) {
        if (!g_ascii_isxdigit(at[i]))
            return -1;
        unit = unit * 16 + g_ascii_xdigit_value(at[i]);
    }
    return unit;
}

static gboolean scan_escape(Scan *scan, const char **cursor, GError **error)
{
    const char *at = *cursor;
    int unit = escaped_unit(scan, at);
    if (unit < 0) {
        if (at + 1 == scan->end || !at[1] || !strchr("\"\\/bfnrt", at[1]))
            return fail_at(scan, at, "unknown escape; write a backslash as \\\\", error);
        *cursor += 2;
        return TRUE;
    }

    *cursor += ESCAPE_LENGTH;
    if ((unit & 0xfc00) == 0xd800 && (escaped_unit(scan, *cursor) & 0xfc00) == 0xdc00) {
        *cursor += ESCAPE_LENGTH;
        return TRUE;
    }
    if (unit != 0 && (unit & 0xf800) != 0xd800)
        return TRUE;
    if (scan->rules == MS_JSON_STRICT)
        return fail_at(scan, at, unit ? "half of a surrogate pair" : "U+0000 is not allowed",
                       error);
    if (!scan->repaired)
        scan->repaired = g_memdup2(scan->text, scan->end - scan->text);
    static const char replacement[ESCAPE_LENGTH] = {'\\', 'u', 'f', 'f', 'f', 'd'};
    memcpy(scan->repaired + (at - scan->text), replacement, sizeof replacement);
    return TRUE;
}

static gboolean scan_string(Scan *scan, const char **cursor, GError **error)
{
    const char *at = *cursor + 1;
    while (at < scan->end && *at != '"') {
        if ((guchar)*at < ' ')
            return fail_at(scan, at, "a line break or control character inside a string", error);
        if (*at != '\\')
            at++;
        else if (!scan_escape(scan, &at, error))
            return FALSE;
    }
    if (at == scan->end)
        return fail_at(scan, *cursor, "this string is never closed", error);
    *cursor = at + 1;
    return TRUE;
}

static gboolean skip_one_of(const Scan *scan, const char **cursor, const char *set)
{
    gboolean found = *cursor < scan->end && **cursor && strchr(set, **cursor);
    *cursor += found;
    return found;
}

static gsize skip_digits(const Scan *scan, const char **cursor)
{
    const char *start = *cursor;
    while (*cursor < scan->end && g_ascii_isdigit(**cursor))
        ++*cursor;
    return *cursor - start;
}

static gboolean scan_number(Scan *scan, const char **cursor, GError **error)
{
    const char *start = *cursor;
    skip_one_of(scan, cursor, "-");
    const char *whole = *cursor;
    gsize digits = skip_digits(scan, cursor);
    gboolean valid = digits == 1 || (digits > 1 && *whole != '0');
    if (skip_one_of(scan, cursor, "."))
        valid &= skip_digits(scan, cursor) > 0;
    if (skip_one_of(scan, cursor, "eE")) {
        skip_one_of(scan, cursor, "+-");
        valid &= skip_digits(scan, cursor) > 0;
    }
    if (!valid)
        return fail_at(scan, start, "not a valid number", error);

    if (digits > EXACT_DIGITS || *cursor != whole + digits) {
        Spelling spelling = {scan->numbers_seen, start, *cursor - start};
        g_array_append_val(scan->spellings, spelling);
    }
    scan->numbers_seen++;
    return TRUE;
}

static gboolean scan_text(Scan *scan, GError **error)
{
    int max_depth = scan->rules == MS_JSON_STRICT ? MS_JSON_MAX_DEPTH : CJSON_NESTING_LIMIT;
    int depth = 0;
    const char *comma = NULL;
    const char *at = scan->text;
    while (at < scan->end) {
        char c = *at;
        if (g_ascii_isspace(c)) {
            at++;
            continue;
        }
        if ((c == ']' || c == '}') && comma)
            return fail_at(scan, comma, "a comma with nothing after it", error);
        comma = c == ',' ? at : NULL;

        depth += (c == '[' || c == '{') - (c == ']' || c == '}');
        if (depth > max_depth)
            return ms_fail(error, MS_ERROR_FAILED, "too_deep",
                           "JSON is nested deeper than the limit of %d", max_depth);
        if (c == '"') {
            if (!scan_string(scan, &at, error))
                return FALSE;
        } else if (c == '-' || g_ascii_isdigit(c)) {
            if (!scan_number(scan, &at, error))
                return FALSE;
        } else if (c == '/') {
            return fail_at(scan, at, "JSON has no comments", error);
        } else if (c == '\'' || (guchar)c >= 0x80) {
            return fail_at(scan, at, "text must stand in plain double quotes", error);
        } else if ((guchar)c < ' ') {
            return fail_at(scan, at, "a control character", error);
        } else {
            at++;
        }
    }
    return depth <= 0 || fail_at(scan, at, "the text ends before its brackets close", error);
}

/* Meets numbers in the order of the scan. cJSON frees and copies `valuestring` on any node. */
static void keep_spellings(Scan *scan, MsJson *value)
{
    if (cJSON_IsNumber(value) && scan->spellings_kept < scan->spellings->len) {
        const Spelling *next = &g_array_index(scan->spellings, Spelling, scan->spellings_kept);
        if (next->ordinal == scan->numbers_seen++) {
            value->valuestring = g_strndup(next->start, next->length);
            scan->spellings_kept++;
        }
    }
    ms_json_foreach(member, value)
        keep_spellings(scan, member);
}

static gboolean check_keys(const MsJson *value, GError **error)
{
    g_autoptr(GHashTable) keys =
        cJSON_IsObject(value) ? g_hash_table_new(g_str_hash, g_str_equal) : NULL;
    ms_json_foreach(member, value) {
        if (keys && !g_hash_table_add(keys, member->string))
            return ms_fail(error, MS_ERROR_FAILED, "invalid_json",
                           "duplicate key \"%.80s\" in %.80s", member->string,
                           value->string ? value->string : "one object");
        if (!check_keys(member, error))
            return FALSE;
    }
    return TRUE;
}

static MsJson *build_tree(const Scan *scan, GError **error)
{
    const char *text = scan->repaired ? scan->repaired : scan->text;
    const char *stop = text;
    g_autoptr(MsJson) value = cJSON_ParseWithLengthOpts(text, scan->end - scan->text, &stop, FALSE);

    const char *place = scan->text + (stop - text);
    while (place < scan->end && g_ascii_isspace(*place))
        place++;
    if (value && place == scan->end)
        return g_steal_pointer(&value);
    fail_at(scan, place,
            value                ? "more text follows the JSON value"
            : place == scan->end ? "there is no JSON value"
                                 : "not valid JSON here; is a comma, colon or quote missing?",
            error);
    return NULL;
}

MsJson *ms_json_parse_tree(const char *text, gsize length, MsJsonRules rules, GError **error)
{
    g_auto(Scan) scan = {
        .text = text,
        .end = text + length,
        .rules = rules,
        .spellings = g_array_new(FALSE, FALSE, sizeof(Spelling)),
    };
    if (scan.end - text >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0)
        scan.text += 3;

    const char *invalid = NULL;
    if (!g_utf8_validate_len(scan.text, scan.end - scan.text, &invalid)) {
        if (rules == MS_JSON_STRICT) {
            fail_at(&scan, invalid, "the text is not UTF-8; save it as UTF-8", error);
            return NULL;
        }
        g_autofree char *valid = g_utf8_make_valid(scan.text, scan.end - scan.text);
        return ms_json_parse_tree(valid, strlen(valid), rules, error);
    }

    g_autoptr(MsJson) value = scan_text(&scan, error) ? build_tree(&scan, error) : NULL;
    if (!value || (rules == MS_JSON_STRICT && !check_keys(value, error)))
        return NULL;
    scan.numbers_seen = 0;
    if (scan.spellings->len > 0)
        keep_spellings(&scan, value);
    return g_steal_pointer(&value);
}

MsJson *ms_json_parse(const char *text, gssize length, MsJsonRules rules, GError **error)
{
    gsize size = length < 0 ? strlen(text) : (gsize)length;
    MsJson *packed =
        rules == MS_JSON_LENIENT ? ms_json_parse_packed(text, size, LEAST_PACKED_BYTES) : NULL;
    return packed ? packed : ms_json_parse_tree(text, size, rules, error);
}
