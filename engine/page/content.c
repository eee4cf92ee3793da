#include "page/content.h"

#include "base/error.h"
#include "base/url.h"
#include "page/evidence/mask.h"
#include "page/page-private.h"
#include "page/script.h"

#define ATTRIBUTE_CHARACTERS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_:."

MsJson *ms_page_read(MsPage *page, const char *form, MsDeadline deadline, GError **error)
{
    g_autoptr(MsJson) content = ms_page_call(page, deadline, error, "read", "[%s]", form);
    if (!content)
        return NULL;
    ms_json_foreach(frame, ms_json_get(content, "skippedFrames")) {
        g_autofree char *place = ms_url_for_display(ms_json_string(frame));
        ms_host_note(page->host, "skipped a frame from another origin: %s", place);
    }
    g_autofree char *url = ms_mask_url(page->url);
    MsJson *result = ms_json_build("{'url':%s,'status':%d,'title':%s}", url, page->response.status,
                                   ms_json_get_string(content, "title"));
    ms_json_set(result, form, ms_json_take(content, "text"));
    return result;
}

MsJson *ms_fields_parse(const MsJson *specs, GError **error)
{
    g_autoptr(MsJson) fields = ms_json_new_array();
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    ms_json_foreach(spec, specs) {
        g_auto(GStrv) parts = g_strsplit(ms_json_string(spec), "=", 2);
        if (!parts[0] || !parts[1] || !*g_strstrip(parts[0]) || strchr(parts[0], '[') ||
            !g_hash_table_add(names, g_strdup(parts[0]))) {
            ms_error_set(error, MS_ERROR_USAGE, "usage",
                         "--field takes NAME=SELECTOR[@ATTRIBUTE], each name once, not \"%s\"",
                         ms_json_string(spec));
            return NULL;
        }
        /* An @ can also stand inside a selector, as in a[href^="/@"]. */
        char *at = strrchr(g_strstrip(parts[1]), '@');
        gboolean attribute = at && at[1] && !at[1 + strspn(at + 1, ATTRIBUTE_CHARACTERS)];
        if (attribute)
            *at = '\0';
        ms_json_append(fields, ms_json_build("{'name':%s,'selector':%s,'attribute':%s}", parts[0],
                                             g_strchomp(parts[1]), attribute ? at + 1 : NULL));
    }
    return g_steal_pointer(&fields);
}

static gboolean fail_selector(const char *selector, GError **error)
{
    return ms_fail(error, MS_ERROR_USAGE, "bad_selector", "\"%s\" is not a CSS selector", selector);
}

MsJson *ms_page_extract(MsPage *page, const char *selector, const MsJson *fields,
                        MsDeadline deadline, GError **error)
{
    g_autoptr(MsJson) outcome =
        ms_page_call(page, deadline, error, "extract", "[%s,%p]", selector, fields);
    const char *items = ms_json_get_string(outcome, "json");
    if (outcome && !items)
        fail_selector(ms_json_get_string(outcome, "badSelector"), error);
    return items ? ms_json_parse(items, -1, MS_JSON_LENIENT, error) : NULL;
}

gboolean ms_page_check_selectors(MsPage *page, const MsJson *selectors, MsDeadline deadline,
                                 GError **error)
{
    g_autoptr(MsJson) bad = NULL;
    do
        bad = ms_page_call(page, deadline, error, "bad-selector", "[%p]", selectors);
    while (!bad && ms_page_may_retry(error, MS_SCRIPT_READS));
    return bad && (!ms_json_string(bad) || fail_selector(ms_json_string(bad), error));
}
