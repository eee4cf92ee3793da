#include "plugin/changes.h"

G_GNUC_PRINTF(2, 3)
static void add_line(MsJson *lines, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_autofree char *line = g_strdup_vprintf(format, values);
    va_end(values);
    ms_json_append(lines, ms_json_new_string(line));
}

/* Shows, whole, the stretch between the first and the last member that differ. */
static void compare_arrays(MsJson *lines, const char *place, const MsJson *before,
                           const MsJson *after)
{
    g_autoptr(GPtrArray) old = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) new = g_ptr_array_new_with_free_func(g_free);
    ms_json_foreach(member, before)
        g_ptr_array_add(old, ms_json_print(member, MS_JSON_CANONICAL));
    ms_json_foreach(member, after)
        g_ptr_array_add(new, ms_json_print(member, MS_JSON_CANONICAL));

    guint head = 0;
    guint tail = 0;
    guint shorter = MIN(old->len, new->len);
    while (head < shorter && g_str_equal(old->pdata[head], new->pdata[head]))
        head++;
    while (head + tail < shorter &&
           g_str_equal(old->pdata[old->len - 1 - tail], new->pdata[new->len - 1 - tail]))
        tail++;

    add_line(lines, "%s, from [%u]:", place, head);
    for (guint i = head; i < old->len - tail; i++)
        add_line(lines, "  - %s", (char *)old->pdata[i]);
    for (guint i = head; i < new->len - tail; i++)
        add_line(lines, "  + %s", (char *)new->pdata[i]);
}

static void compare(MsJson *lines, const char *place, const MsJson *before, const MsJson *after);

static void compare_member(MsJson *lines, const char *place, const char *key, const MsJson *before,
                           const MsJson *after)
{
    g_autofree char *inner = g_strconcat(place, *place ? "." : "", key, NULL);
    compare(lines, inner, ms_json_get(before, key), ms_json_get(after, key));
}

static void compare(MsJson *lines, const char *place, const MsJson *before, const MsJson *after)
{
    g_autofree char *old = ms_json_print(before, MS_JSON_CANONICAL);
    g_autofree char *new = ms_json_print(after, MS_JSON_CANONICAL);
    MsJsonType type = ms_json_type(after);
    if (g_str_equal(old, new))
        return;

    if (!after) {
        add_line(lines, "%s: removed", place);
    } else if (type == MS_JSON_OBJECT && (!before || ms_json_type(before) == type)) {
        ms_json_foreach(member, after)
            compare_member(lines, place, ms_json_key(member), before, after);
        ms_json_foreach(member, before)
            if (!ms_json_get(after, ms_json_key(member)))
                compare_member(lines, place, ms_json_key(member), before, after);
    } else if (!before) {
        add_line(lines, "%s: added %s", place, new);
    } else if (type == MS_JSON_ARRAY && ms_json_type(before) == type) {
        compare_arrays(lines, place, before, after);
    } else {
        add_line(lines, "%s: %s -> %s", place, old, new);
    }
}

MsJson *ms_plugin_changes(const MsJson *before, const MsJson *after)
{
    MsJson *lines = ms_json_new_array();
    compare(lines, "", before, after);
    return lines;
}
