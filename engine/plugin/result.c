#include "plugin/result.h"

#include "plugin/shape.h"

static gboolean is_string(const MsJson *value)
{
    return ms_json_string(value) != NULL;
}

static gboolean is_url(const MsJson *value)
{
    return is_string(value) && g_uri_peek_scheme(ms_json_string(value));
}

static gboolean is_time(const MsJson *value)
{
    const char *text = is_string(value) ? ms_json_string(value) : "";
    g_autofree char *whole = g_strconcat(text, strchr(text, 'T') ? "" : "T00:00:00Z", NULL);
    g_autoptr(GDateTime) time = g_date_time_new_from_iso8601(whole, NULL);
    return time != NULL;
}

static gboolean is_number(const MsJson *value)
{
    return ms_json_type(value) == MS_JSON_NUMBER;
}

static gboolean is_integer(const MsJson *value)
{
    g_autofree char *text = ms_json_print(value, MS_JSON_CANONICAL);
    return is_number(value) && !strpbrk(text, ".e");
}

static gboolean is_boolean(const MsJson *value)
{
    return ms_json_type(value) == MS_JSON_BOOLEAN;
}

static gboolean is_list(const MsJson *value)
{
    return ms_json_type(value) == MS_JSON_ARRAY;
}

typedef struct {
    const char *name;
    gboolean (*suits)(const MsJson *value);
    const char *expectation;
} Type;

static const Type types[] = {
    {"string", is_string, "a string"}, {"url", is_url, "an absolute URL"},
    {"time", is_time, "an ISO time"},  {"integer", is_integer, "a whole number"},
    {"number", is_number, "a number"}, {"boolean", is_boolean, "true or false"},
    {"list", is_list, "an array"},
};

static const Type *find_type(const char *declared)
{
    for (gsize i = 0; declared && i < G_N_ELEMENTS(types); i++) {
        gsize length = strlen(types[i].name);
        if (g_str_has_prefix(declared, types[i].name) &&
            (!declared[length] || g_str_equal(declared + length, "?")))
            return &types[i];
    }
    return NULL;
}

gboolean ms_result_check_shape(const MsJson *shape, const char *place, GError **error)
{
    ms_json_foreach(field, shape) {
        if (find_type(ms_json_string(field)))
            continue;
        g_autofree char *at = g_strconcat(place, ".shape", NULL);
        return ms_shape_fail(error, at, ms_json_key(field),
                             "must be string, url, time, integer, number, boolean or list, with "
                             "? after it if the field may be null");
    }
    return TRUE;
}

char *ms_result_find_flaw(const MsJson *shape, const MsJson *items)
{
    guint number = 0;
    g_auto(MsJsonWalk) walk = ms_json_walk(shape ? items : NULL);
    for (const MsJson *item; (item = ms_json_walk_next(&walk));) {
        number++;
        ms_json_foreach(field, shape) {
            const Type *type = find_type(ms_json_string(field));
            const MsJson *value = ms_json_get(item, ms_json_key(field));
            gboolean absent = ms_json_type(value) <= MS_JSON_NULL;
            if (absent && !g_str_has_suffix(ms_json_string(field), "?"))
                return g_strdup_printf("item %u has no \"%s\"", number, ms_json_key(field));
            if (!absent && !type->suits(value))
                return g_strdup_printf("in item %u, \"%s\" is not %s", number, ms_json_key(field),
                                       type->expectation);
        }
    }
    return NULL;
}
