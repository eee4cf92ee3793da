/* A packed array is a cJSON array with no children, whose `valuestring` holds its members. */
#include "base/json-private.h"

#include <cJSON.h>

/* An array of fewer gains little, so arrays are sought within it. */
#define LEAST_MEMBERS 16
/* Each array that is looked into costs a pass over its text. */
#define MOST_PASSES 8

/* Where the string that opens at `at` closes, or `end`. */
static const char *closing_quote(const char *at, const char *end)
{
    while (++at < end && *at != '"')
        at += *at == '\\' && at + 1 < end;
    return at;
}

/* The comma or bracket after the member that starts at `at`, or `end`. */
static const char *end_of_member(const char *at, const char *end)
{
    for (int depth = 0; at < end; at += at < end) {
        if (*at == '"')
            at = closing_quote(at, end);
        else if (*at == '[' || *at == '{')
            depth++;
        else if ((*at == ',' && depth == 0) || ((*at == ']' || *at == '}') && depth-- == 0))
            break;
    }
    return at;
}

/* The bracket that closes the array that opens at `at`, or `end`. */
static const char *end_of_array(const char *at, const char *end, guint *members)
{
    do {
        at = end_of_member(at + 1, end);
        ++*members;
    } while (at < end && *at == ',');
    return at;
}

/* NULL if a member is not JSON. */
static char *pack(const char *open, const char *close)
{
    g_autoptr(GString) lines = g_string_sized_new(close - open);
    for (const char *start = open + 1, *end; start <= close; start = end + 1) {
        end = end_of_member(start, close);
        /* A BOM may start only a whole text. */
        g_autoptr(MsJson) member =
            *start == '\xef' ? NULL : ms_json_parse_tree(start, end - start, MS_JSON_LENIENT, NULL);
        if (!member)
            return NULL;
        ms_json_write(lines, member, MS_JSON_COMPACT);
        g_string_append_c(lines, '\n');
    }
    return g_string_free(g_steal_pointer(&lines), FALSE);
}

/* Meets the arrays in the order of the text, and gives each its entry of `packs`. */
static void attach(MsJson *value, GPtrArray *packs, guint *next)
{
    char *lines = cJSON_IsArray(value) ? g_steal_pointer(&packs->pdata[(*next)++]) : NULL;
    ms_json_foreach(member, value)
        attach(member, packs, next);
    if (lines)
        value->valuestring = lines;
}

MsJson *ms_json_parse_packed(const char *text, gsize length, gsize least_bytes)
{
    if (length < least_bytes)
        return NULL;
    g_autoptr(GPtrArray) packs = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GString) rest = g_string_new(NULL); /* the text, with the packed arrays emptied */
    const char *end = text + length;
    const char *copied = text;
    gsize budget = MOST_PASSES * length;
    for (const char *at = text; at < end; at += at < end) {
        if (*at == '"') {
            at = closing_quote(at, end);
        } else if (*at == '[') {
            guint members = 0;
            const char *close = budget > 0 ? end_of_array(at, end, &members) : at;
            gsize size = close - at;
            budget -= MIN(budget, size);
            char *lines = size >= least_bytes && members >= LEAST_MEMBERS ? pack(at, close) : NULL;
            g_ptr_array_add(packs, lines);
            if (lines) {
                g_string_append_len(rest, copied, at + 1 - copied);
                at = copied = close;
            }
        }
    }
    if (copied == text)
        return NULL;
    g_string_append_len(rest, copied, end - copied);
    MsJson *value = ms_json_parse_tree(rest->str, rest->len, MS_JSON_LENIENT, NULL);
    attach(value, packs, &(guint){0});
    return value;
}

char *ms_json_packed_lines(const MsJson *value)
{
    return value && cJSON_IsArray(value) ? value->valuestring : NULL;
}

MsJsonWalk ms_json_walk(const MsJson *container)
{
    return (MsJsonWalk){container ? container->child : NULL, ms_json_packed_lines(container)};
}

const MsJson *ms_json_walk_next(MsJsonWalk *walk)
{
    const MsJson *member = walk->next;
    walk->next = ms_json_next(member);
    if (!walk->line || !*walk->line)
        return member;
    gsize length = strchr(walk->line, '\n') - walk->line;
    ms_json_free(walk->unpacked);
    walk->unpacked = ms_json_parse_tree(walk->line, length, MS_JSON_LENIENT, NULL);
    walk->line += length + 1;
    return walk->unpacked;
}

void ms_json_walk_clear(MsJsonWalk *walk)
{
    g_clear_pointer(&walk->unpacked, ms_json_free);
}
