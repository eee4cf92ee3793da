#include "page/extractor.h"

#include "base/resource.h"
#include "page/page-private.h"
#include "page/script.h"
#include "page/wait.h"

#define BY_VALUE "'awaitPromise':true,'returnByValue':true,'timeout':%f"

/* An expression that runs the source, awaits it and copies it, as {value}. It does not compile if
 * the source is statements. */
static char *wrap(const MsExtractor *extractor)
{
    int length = (int)strlen(extractor->source);
    while (length > 0 && strchr("; \t\r\n", extractor->source[length - 1]))
        length--;
    g_autofree char *to_data = ms_resource_link_script("engine/page/js/to-data.js");
    g_autofree char *args = ms_json_print(extractor->args, MS_JSON_COMPACT);
    return g_strdup_printf(
        "(async () => { const args = %s; %s return { value: await %s((%.*s\n)) } })()", args,
        extractor->prelude, to_data, length, extractor->source);
}

/* What the async function throws is "Uncaught (in promise)". */
static gboolean never_started(const MsJson *result)
{
    const char *text = ms_json_get_string(ms_json_get(result, "exceptionDetails"), "text");
    return g_strcmp0(text, "Uncaught") == 0;
}

static MsJson *unwrap(MsJson *result, GError **error)
{
    g_autoptr(MsJson) object = ms_script_take_object(result, error);
    MsJson *wrapper = ms_json_get(object, "value");
    return ms_json_type(wrapper) == MS_JSON_OBJECT ? ms_script_take_value(wrapper) : NULL;
}

MsJson *ms_extractor_run(const MsExtractor *extractor, MsPage *page, MsDeadline deadline,
                         GError **error)
{
    if (!ms_page_enter_document(page, FALSE, deadline, error))
        return NULL;
    g_autofree char *expression = wrap(extractor);
    int id = ms_cdp_send(page->cdp, page->session, "Runtime.evaluate",
                         "{'expression':%s,'uniqueContextId':%s," BY_VALUE "}", expression,
                         page->main_context, ms_script_time_limit(deadline));
    g_autoptr(MsJson) result = ms_script_await(page, id, deadline, error);
    if (!never_started(result)) {
        MsJson *value = unwrap(result, error);
        return value || *error ? value : ms_json_new_undefined();
    }
    g_autofree char *block = g_strconcat(extractor->prelude, "{", extractor->source, "\n}", NULL);
    return ms_page_evaluate(page, block, extractor->args, deadline, error);
}

/* Asking for the context would let the page draw first, which takes longer than all the rest. So
 * the document is pinned by its address, which no page can forge, and the source is a string until
 * then, since even a declaration in it would take effect in any other document. */
static MsJson *try_now(const char *wrapped, MsPage *page, const char *selector, MsDeadline deadline,
                       GError **error)
{
    if (!ms_page_check(page, error))
        return NULL;
    g_autoptr(GString) expression = g_string_new(NULL);
    ms_json_write_format(expression,
                         "location.href === %s && performance.timing.domContentLoadedEventEnd && "
                         "document.querySelector(%s) && (0, eval)(%s)",
                         page->url, selector, wrapped);
    guint generation = page->generation;
    int id =
        ms_cdp_send(page->cdp, page->session, "Runtime.evaluate", "{'expression':%s," BY_VALUE "}",
                    expression->str, ms_script_time_limit(deadline));
    g_autoptr(MsJson) result = ms_script_await(page, id, deadline, error);
    if (!result || never_started(result) || page->generation != generation)
        return NULL;
    return ms_page_check(page, error) ? unwrap(result, error) : NULL;
}

MsJson *ms_extractor_run_if_ready(const MsExtractor *extractor, MsPage *page, const char *selector,
                                  MsDeadline deadline, GError **error)
{
    g_autofree char *wrapped = wrap(extractor);
    guint generation = page->generation;
    gboolean was_parsed = page->parsed;
    /* A small page is parsed by the time that it hears this. */
    MsJson *value = try_now(wrapped, page, selector, deadline, error);
    if (value || *error || was_parsed || !ms_page_is_soon_parsed(page, deadline) ||
        page->generation != generation)
        return value;
    return try_now(wrapped, page, selector, deadline, error);
}
