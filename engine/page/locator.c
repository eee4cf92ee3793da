#include "page/locator.h"

static const MsJson *first_choice(const MsJson *value)
{
    return ms_json_type(value) == MS_JSON_ARRAY ? ms_json_first(value) : value;
}

char *ms_locator_describe(const MsJson *locator)
{
    const MsJson *choice = first_choice(locator);
    const char *selector = ms_json_get_string(choice, "selector");
    if (ms_json_get_string(choice, "label"))
        return g_strdup_printf("\"%s\"", ms_json_get_string(choice, "label"));
    const MsJson *text = ms_json_get(choice, "text");
    const char *words = ms_json_string(first_choice(text ? text : ms_json_get(choice, "contains")));
    return words ? g_strdup_printf("\"%s\" with the text \"%s\"", selector, words)
                 : g_strdup_printf("\"%s\"", selector ? selector : ms_json_string(choice));
}
