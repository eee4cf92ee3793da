#include "plugin/listing.h"

#define LONGEST_DESCRIPTION 200
#define LONGEST_TAG 40
#define MOST_TAGS 20

static MsJson *shortened(const char *text, glong characters)
{
    g_autofree char *start = g_utf8_substring(text, 0, MIN(g_utf8_strlen(text, -1), characters));
    return ms_json_new_string(start);
}

MsJson *ms_listing_entry(const MsPlugin *plugin, const MsJson *claims)
{
    MsJson *tags = ms_json_new_array();
    ms_json_foreach(tag, plugin->tags)
        ms_json_append(tags, shortened(ms_json_string(tag), LONGEST_TAG));
    ms_json_truncate(tags, MOST_TAGS);

    MsJson *entry = ms_json_build("{'domain':%s,'version':%p,'source':%p,'publisher':%p}",
                                  plugin->domain, ms_json_get(claims, "version"),
                                  ms_json_get(claims, "source"), ms_json_get(claims, "publisher"));
    ms_json_set(entry, "description", shortened(plugin->description, LONGEST_DESCRIPTION));
    ms_json_set(entry, "tags", tags);
    return entry;
}

static void append_folded(GString *out, const MsJson *value)
{
    g_autofree char *text = ms_json_to_text(value);
    g_autofree char *folded = g_utf8_casefold(text, -1);
    g_string_append_printf(out, "%s ", folded);
}

char *ms_listing_text(const MsJson *entry)
{
    GString *text = g_string_new(NULL);
    append_folded(text, ms_json_get(entry, "domain"));
    append_folded(text, ms_json_get(entry, "description"));
    ms_json_foreach(tag, ms_json_get(entry, "tags"))
        append_folded(text, tag);
    return g_string_free(text, FALSE);
}

GStrv ms_listing_terms(const char *query)
{
    g_autofree char *folded = g_utf8_casefold(query, -1);
    return g_strsplit_set(folded, " \t\r\n", -1);
}

gboolean ms_listing_matches(const MsJson *entry, const char *const *terms)
{
    g_autofree char *text = ms_listing_text(entry);
    while (*terms && strstr(text, *terms))
        terms++;
    return !*terms;
}
