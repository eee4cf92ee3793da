#include "base/json-private.h"

#include <cJSON.h>

MsJson *ms_json_new_array(void)
{
    return cJSON_CreateArray();
}

MsJson *ms_json_new_object(void)
{
    return cJSON_CreateObject();
}

MsJson *ms_json_new_string(const char *text)
{
    return text ? cJSON_CreateString(text) : cJSON_CreateNull();
}

MsJson *ms_json_new_number(double number)
{
    return cJSON_CreateNumber(number);
}

MsJson *ms_json_new_undefined(void)
{
    MsJson *value = cJSON_CreateNull();
    value->type = cJSON_Invalid;
    return value;
}

MsJson *ms_json_copy(const MsJson *value)
{
    return cJSON_Duplicate(value, TRUE);
}

void ms_json_free(MsJson *value)
{
    cJSON_Delete(value);
}

MsJsonType ms_json_type(const MsJson *value)
{
    switch (value ? value->type & 0xff : cJSON_Invalid) {
    case cJSON_NULL:
        return MS_JSON_NULL;
    case cJSON_False:
    case cJSON_True:
        return MS_JSON_BOOLEAN;
    case cJSON_Number:
        return MS_JSON_NUMBER;
    case cJSON_String:
        return MS_JSON_STRING;
    case cJSON_Array:
        return MS_JSON_ARRAY;
    case cJSON_Object:
        return MS_JSON_OBJECT;
    default:
        return MS_JSON_MISSING;
    }
}

gboolean ms_json_equal(const MsJson *a, const MsJson *b)
{
    g_autofree char *first = ms_json_print(a, MS_JSON_CANONICAL);
    g_autofree char *second = ms_json_print(b, MS_JSON_CANONICAL);
    return g_str_equal(first, second);
}

const char *ms_json_string(const MsJson *value)
{
    return cJSON_IsString(value) ? value->valuestring : NULL;
}

double ms_json_number(const MsJson *value, double fallback)
{
    return cJSON_IsNumber(value) ? value->valuedouble : fallback;
}

gboolean ms_json_is_true(const MsJson *value)
{
    return cJSON_IsTrue(value);
}

MsJson *ms_json_get(const MsJson *object, const char *key)
{
    return cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, key) : NULL;
}

const char *ms_json_get_string(const MsJson *object, const char *key)
{
    return ms_json_string(ms_json_get(object, key));
}

double ms_json_get_number(const MsJson *object, const char *key, double fallback)
{
    return ms_json_number(ms_json_get(object, key), fallback);
}

gboolean ms_json_get_boolean(const MsJson *object, const char *key)
{
    return ms_json_is_true(ms_json_get(object, key));
}

static void unpack(MsJson *array)
{
    g_auto(MsJsonWalk) walk = ms_json_walk(array);
    while (ms_json_walk_next(&walk))
        cJSON_AddItemToArray(array, g_steal_pointer(&walk.unpacked));
    g_clear_pointer(&array->valuestring, g_free);
}

MsJson *ms_json_first(const MsJson *container)
{
    if (ms_json_packed_lines(container))
        unpack((MsJson *)container);
    return container ? container->child : NULL;
}

MsJson *ms_json_next(const MsJson *member)
{
    return member ? member->next : NULL;
}

const char *ms_json_key(const MsJson *member)
{
    return member->string;
}

guint ms_json_length(const MsJson *container)
{
    guint length = cJSON_GetArraySize(container);
    for (const char *at = ms_json_packed_lines(container); at && *at; at = strchr(at, '\n') + 1)
        length++;
    return length;
}

gboolean ms_json_has_members(const MsJson *container)
{
    const char *lines = ms_json_packed_lines(container);
    return lines ? *lines != '\0' : ms_json_first(container) != NULL;
}

void ms_json_set(MsJson *object, const char *key, MsJson *value)
{
    if (ms_json_get(object, key))
        cJSON_ReplaceItemInObjectCaseSensitive(object, key, value);
    else
        cJSON_AddItemToObject(object, key, value);
}

void ms_json_append(MsJson *array, MsJson *value)
{
    if (ms_json_packed_lines(array))
        unpack(array);
    cJSON_AddItemToArray(array, value);
}

MsJson *ms_json_take(MsJson *object, const char *key)
{
    return ms_json_detach(object, ms_json_get(object, key));
}

MsJson *ms_json_detach(MsJson *container, MsJson *member)
{
    return cJSON_DetachItemViaPointer(container, member);
}

void ms_json_truncate(MsJson *array, guint length)
{
    char *line = ms_json_packed_lines(array);
    if (line) {
        for (guint kept = 0; kept < length && *line; kept++)
            line = strchr(line, '\n') + 1;
        *line = '\0';
    }
    MsJson *member = cJSON_GetArrayItem(array, (int)MIN(length, G_MAXINT));
    while (member) {
        MsJson *next = member->next;
        ms_json_free(ms_json_detach(array, member));
        member = next;
    }
}
