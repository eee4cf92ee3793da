#include "store/columns.h"

char *ms_column_from_list(const char *const *list)
{
    return g_strjoinv("\n", (GStrv)list);
}

GStrv ms_column_to_list(const MsJson *row, const char *column)
{
    const char *lines = ms_json_get_string(row, column);
    return g_strsplit(lines ? lines : "", "\n", -1);
}

void ms_column_expand(MsJson *rows, const char *column)
{
    ms_json_foreach(row, rows) {
        g_auto(GStrv) list = ms_column_to_list(row, column);
        ms_json_set(row, column, ms_list_to_json((const char *const *)list));
    }
}

MsJson *ms_list_to_json(const char *const *list)
{
    MsJson *array = ms_json_new_array();
    for (; *list; list++)
        ms_json_append(array, ms_json_new_string(*list));
    return array;
}
