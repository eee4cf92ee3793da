#include "plugin/shape.h"

#include "base/error.h"
#include "base/text.h"

static const char *const expectations[] = {
    [MS_FIELD_TEXT] = "a string",
    [MS_FIELD_TEXTS] = "an array of strings",
    [MS_FIELD_SCRIPT] = "a string or an array of lines",
    [MS_FIELD_CHOICES] = "a string or an array of strings",
    [MS_FIELD_LOCATOR] = "a string, an object with \"selector\", or an array of those",
    [MS_FIELD_WHOLE] = "a whole number that is not negative",
    [MS_FIELD_AMOUNT] = "a number that is not negative",
    [MS_FIELD_BOOLEAN] = "true or false",
    [MS_FIELD_LIST] = "an array",
    [MS_FIELD_OBJECT] = "an object",
};

void ms_shape_error(GError **error, const char *place, const char *field, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_autofree char *cause = g_strdup_vprintf(format, values);
    va_end(values);
    ms_error_set(error, MS_ERROR_FAILED, "malformed_plugin", "%s%s%s%s%s", place,
                 *place && field ? "." : "", field ? field : "", *place || field ? ": " : "",
                 cause);
}

int ms_shape_choice(const char *const *choices, const char *text)
{
    for (int i = 0; text && choices[i]; i++)
        if (g_str_equal(choices[i], text))
            return i;
    return -1;
}

const MsJson *ms_shape_given(const MsJson *value)
{
    const char *text = ms_json_string(value);
    gboolean blank = text && !text[strspn(text, " \t\r\n")];
    return ms_json_type(value) > MS_JSON_NULL && !blank ? value : NULL;
}

GStrv ms_shape_texts(const MsJson *value)
{
    g_autoptr(GStrvBuilder) texts = g_strv_builder_new();
    if (ms_json_string(value))
        g_strv_builder_add(texts, ms_json_string(value));
    ms_json_foreach(text, value)
        g_strv_builder_add(texts, ms_json_string(text));
    return g_strv_builder_end(texts);
}

char *ms_shape_script(const MsJson *value)
{
    g_auto(GStrv) lines = ms_shape_texts(value);
    return value ? g_strjoinv("\n", lines) : NULL;
}

static gboolean is_texts(const MsJson *value)
{
    ms_json_foreach(member, value)
        if (!ms_json_string(member))
            return FALSE;
    return ms_json_type(value) == MS_JSON_ARRAY;
}

static gboolean has_type(const MsJson *value, MsFieldType type)
{
    switch (type) {
    case MS_FIELD_ANY:
        return TRUE;
    case MS_FIELD_TEXT:
        return ms_json_string(value) != NULL;
    case MS_FIELD_TEXTS:
        return is_texts(value);
    case MS_FIELD_SCRIPT:
        return ms_json_string(value) || is_texts(value);
    case MS_FIELD_CHOICES:
        return ms_json_string(value) || (is_texts(value) && ms_json_first(value));
    case MS_FIELD_LOCATOR:
        return ms_json_string(value) || ms_json_first(value);
    case MS_FIELD_WHOLE: {
        double number = ms_json_number(value, -1);
        return number >= 0 && number <= G_MAXINT && number == (int)number;
    }
    case MS_FIELD_AMOUNT:
        return ms_json_number(value, -1) >= 0;
    case MS_FIELD_BOOLEAN:
        return ms_json_type(value) == MS_JSON_BOOLEAN;
    case MS_FIELD_LIST:
        return ms_json_type(value) == MS_JSON_ARRAY;
    case MS_FIELD_OBJECT:
        return ms_json_type(value) == MS_JSON_OBJECT;
    }
    return FALSE;
}

static gboolean check_locator(const MsJson *locator, const char *place, const char *field,
                              GError **error)
{
    static const MsField fields[] = {
        {"selector", MS_FIELD_TEXT, .required = TRUE},
        {"text", MS_FIELD_CHOICES},
        {"contains", MS_FIELD_CHOICES},
        {0},
    };
    g_autofree char *at = g_strconcat(place, *place ? "." : "", field, NULL);
    if (ms_json_type(locator) != MS_JSON_ARRAY)
        return ms_json_string(locator) || ms_shape_check(locator, at, fields, error);
    ms_json_foreach(choice, locator)
        if (!ms_json_string(choice) && !ms_shape_check(choice, at, fields, error))
            return FALSE;
    return TRUE;
}

static gboolean check_field(const MsJson *value, const char *place, const MsField *field,
                            GError **error)
{
    if (ms_json_type(value) <= MS_JSON_NULL)
        return !field->required || ms_shape_fail(error, place, field->name, "is required");
    if (!has_type(value, field->type))
        return ms_shape_fail(error, place, field->name, "must be %s", expectations[field->type]);
    if (field->type == MS_FIELD_LOCATOR)
        return check_locator(value, place, field->name, error);
    if (!field->choices || ms_shape_choice(field->choices, ms_json_string(value)) >= 0)
        return TRUE;
    g_autofree char *choices = g_strjoinv("\", \"", (GStrv)field->choices);
    return ms_shape_fail(error, place, field->name, "must be one of \"%s\"", choices);
}

gboolean ms_shape_check(const MsJson *object, const char *place, const MsField *fields,
                        GError **error)
{
    if (ms_json_type(object) != MS_JSON_OBJECT)
        return ms_shape_fail(error, place, NULL, "must be a JSON object");

    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (const MsField *field = fields; field->name; field++)
        g_ptr_array_add(names, (gpointer)field->name);
    g_ptr_array_add(names, NULL);
    const char *const *known = (const char *const *)names->pdata;

    ms_json_foreach(member, object) {
        const char *key = ms_json_key(member);
        if (g_strv_contains(known, key) || *key == '$' || *key == '_' ||
            g_str_has_prefix(key, "x-"))
            continue;
        const char *nearest = ms_text_nearest(key, known);
        return nearest ? ms_shape_fail(error, place, key, "unknown field; is it \"%s\"?", nearest)
                       : ms_shape_fail(error, place, key, "unknown field");
    }
    for (const MsField *field = fields; field->name; field++)
        if (!check_field(ms_json_get(object, field->name), place, field, error))
            return FALSE;
    return TRUE;
}
