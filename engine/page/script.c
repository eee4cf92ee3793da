#include "page/script.h"

#include "base/error.h"
#include "base/resource.h"
#include "cdp/channel.h"
#include "keeper/protocol.h"
#include "page/page-private.h"

/* V8 ends a script that spins, a little after we have stopped waiting for it. */
#define TERMINATE_SLACK_MS 250

static gboolean contains_any(const char *text, const char *const *marks)
{
    while (*marks && !strstr(text, *marks))
        marks++;
    return *marks != NULL;
}

/* Chromium tells these cases apart only in words. */
static void explain_refusal(MsPage *page, GError *cause, MsDeadline deadline, GError **error)
{
    static const char *const never_ran[] = {"uniqueContextId not found", "No frame for given id",
                                            "Not attached to an active page", NULL};
    static const char *const cut_short[] = {"navigated or closed", "context was destroyed",
                                            "Cannot find context", "Could not find object", NULL};
    if (ms_error_is(cause, "interrupted") && !ms_page_check(page, error))
        return;
    gboolean refused = ms_error_is(cause, "protocol");
    if (refused && contains_any(cause->message, never_ran)) {
        ms_error_set(error, MS_ERROR_NAVIGATION, "stale_document", "the page navigated away");
    } else if (refused && contains_any(cause->message, cut_short)) {
        ms_error_set(error, MS_ERROR_NAVIGATION, "navigated",
                     "the page navigated away while the script ran");
        ms_error_set_hint(error, "Wait for something that only the final page has");
    } else if (ms_error_is(cause, "timeout") || (refused && ms_deadline_passed(deadline))) {
        /* A script that V8 ends for its time limit may be reported as an internal error. */
        ms_error_set(error, MS_ERROR_TIMEOUT, "timeout", "timed out waiting for a script to end");
        ms_error_set_hint(error, "Allow more time with --timeout");
        return;
    } else if (refused && strstr(cause->message, "larger than the limit")) {
        /* The keeper can only answer as a browser would. */
        ms_error_set(error, MS_ERROR_FAILED, "too_large",
                     "the script's result is larger than the limit of %u MiB",
                     (guint)(MS_CHANNEL_MAX_MESSAGE / MS_MIB));
        return;
    } else {
        g_propagate_error(error, g_error_copy(cause));
        return;
    }
    g_clear_pointer(&page->main_context, g_free);
    g_clear_pointer(&page->helper_context, g_free);
}

MsJson *ms_script_await(MsPage *page, int id, MsDeadline deadline, GError **error)
{
    g_autoptr(GError) cause = NULL;
    MsJson *result = ms_cdp_await(page->cdp, id, deadline, &cause);
    if (!result)
        explain_refusal(page, cause, deadline, error);
    return result;
}

/* Enabling the Runtime domain announces the contexts. Left on, it would also send every console
 * message. Where those are wanted it is on already, and is only restarted if a context was missed.
 */
static int announce_contexts(MsPage *page, gboolean again)
{
    if (!page->hears_console) {
        ms_cdp_post(page->cdp, page->session, "Runtime.enable", "{}");
        return ms_cdp_send(page->cdp, page->session, "Runtime.disable", "{}");
    }
    if (again)
        ms_cdp_post(page->cdp, page->session, "Runtime.disable", "{}");
    if (again && page->binding)
        ms_cdp_post(page->cdp, page->session, "Runtime.addBinding", "{'name':%s}", page->binding);
    return ms_cdp_send(page->cdp, page->session, "Runtime.enable", "{}");
}

gboolean ms_page_enter_document(MsPage *page, gboolean with_helpers, MsDeadline deadline,
                                GError **error)
{
    for (gboolean again = FALSE; ms_page_check(page, error); again = TRUE) {
        if (page->main_context && (page->helper_context || !with_helpers))
            return TRUE;
        int world = with_helpers
                        ? ms_cdp_send(page->cdp, page->session, "Page.createIsolatedWorld",
                                      "{'frameId':%s,'worldName':%s}", page->frame, MS_PAGE_WORLD)
                        : 0;
        int end = announce_contexts(page, again);

        g_autoptr(GError) cause = NULL;
        if (world)
            ms_json_free(ms_script_await(page, world, deadline, &cause));
        ms_json_free(ms_script_await(page, end, deadline, cause ? NULL : &cause));
        if (cause && !ms_page_may_retry(&cause, MS_SCRIPT_READS)) {
            g_propagate_error(error, g_steal_pointer(&cause));
            break;
        }
    }
    return FALSE;
}

MsJson *ms_script_take_object(MsJson *result, GError **error)
{
    const MsJson *details = ms_json_get(result, "exceptionDetails");
    if (result && !details) {
        MsJson *object = ms_json_take(result, "result");
        return object ? object : ms_json_new_object();
    }
    if (details) {
        const MsJson *thrown = ms_json_get(details, "exception");
        const MsJson *words = ms_json_get(thrown, "description");
        g_autofree char *text = ms_json_to_text(words ? words : ms_json_get(thrown, "value"));
        char *stack = strstr(text, "\n    at ");
        if (stack)
            *stack = '\0';
        ms_error_set(error, MS_ERROR_FAILED, "script_error", "the script threw %.2000s",
                     *text ? text : "nothing but an empty value");
    }
    return NULL;
}

static MsJson *await_object(MsPage *page, int id, MsDeadline deadline, GError **error)
{
    g_autoptr(MsJson) result = ms_script_await(page, id, deadline, error);
    return ms_script_take_object(result, error);
}

MsJson *ms_script_take_value(MsJson *object)
{
    const char *special = ms_json_get_string(object, "unserializableValue");
    if (!special) {
        MsJson *value = ms_json_take(object, "value");
        return value ? value : ms_json_new_undefined();
    }
    /* A BigInt such as 12n, and -0, are numbers to JSON. */
    MsJson *number = ms_json_parse(
        special, (gssize)strlen(special) - g_str_has_suffix(special, "n"), MS_JSON_LENIENT, NULL);
    return number ? number : ms_json_new_string(special);
}

static char *link_helper(const char *name)
{
    g_autofree char *path = g_strconcat("engine/page/js/", name, ".js", NULL);
    return ms_resource_link_script(path);
}

static MsJson *run_in(MsPage *page, const char *context, const char *expression,
                      MsDeadline deadline, GError **error)
{
    int id = ms_cdp_send(
        page->cdp, page->session, "Runtime.evaluate",
        "{'expression':%s,'uniqueContextId':%s,'awaitPromise':true,'returnByValue':true}",
        expression, context);
    return await_object(page, id, deadline, error);
}

static MsJson *call_helper(MsPage *page, gboolean isolated, const char *name, const char *arguments,
                           MsDeadline deadline, GError **error)
{
    if (!ms_page_enter_document(page, isolated, deadline, error))
        return NULL;
    g_autofree char *context = g_strdup(isolated ? page->helper_context : page->main_context);
    g_autoptr(GString) expression = g_string_new("(");
    /* Sending and compiling a helper takes longer than most take to run. None returns a BigInt, so
     * that says that the world does not have this one yet. */
    if (isolated && page->keeps_helpers) {
        g_autofree char *kept =
            g_strdup_printf("globalThis[Symbol.for('%s " MS_VERSION "')]", name);
        g_autofree char *call = g_strdup_printf("%s ? %s(...%s) : 0n", kept, kept, arguments);
        g_autoptr(MsJson) object = run_in(page, context, call, deadline, error);
        if (g_strcmp0(ms_json_get_string(object, "type"), "bigint") != 0)
            return object ? ms_script_take_value(object) : NULL;
        g_string_append_printf(expression, "%s = ", kept);
    }
    g_autofree char *function = link_helper(name);
    g_string_append_printf(expression, "%s)(...%s)", function, arguments);
    g_autoptr(MsJson) object = run_in(page, context, expression->str, deadline, error);
    return object ? ms_script_take_value(object) : NULL;
}

MsJson *ms_page_call(MsPage *page, MsDeadline deadline, GError **error, const char *name,
                     const char *arguments, ...)
{
    g_autoptr(GString) text = g_string_new(NULL);
    va_list values;
    va_start(values, arguments);
    ms_json_write_valist(text, arguments, values);
    va_end(values);
    return call_helper(page, TRUE, name, text->str, deadline, error);
}

MsJson *ms_page_call_unisolated(MsPage *page, const char *name, const MsJson *arguments,
                                MsDeadline deadline, GError **error)
{
    g_autofree char *text = ms_json_print(arguments, MS_JSON_COMPACT);
    return call_helper(page, FALSE, name, text, deadline, error);
}

/* As in the browser's console, {a: 1} is an object and not a block. */
static gboolean is_object_literal(const char *source)
{
    return source[strspn(source, " \t\r\n")] == '{' &&
           g_regex_match_simple("^\\s*{\\s*(}|\\.\\.\\.|(\\w+|\"[^\"]*\"|'[^']*')\\s*[:,]).*(?<=})"
                                "\\s*$",
                                source, G_REGEX_DOTALL, 0);
}

static GString *wrap_source(const char *source, const MsJson *args)
{
    GString *wrapped = g_string_new(NULL);
    if (args)
        ms_json_write_format(wrapped, "{const args=%p;", args);
    gboolean is_object = is_object_literal(source);
    g_string_append(wrapped, is_object ? "(" : args ? "{" : "");
    g_string_append(wrapped, source);
    g_string_append(wrapped, is_object ? ")" : args ? "\n}" : "");
    return g_string_append(wrapped, args ? "}" : "");
}

double ms_script_time_limit(MsDeadline deadline)
{
    return (double)(guint)ms_deadline_poll_timeout(deadline) + TERMINATE_SLACK_MS;
}

MsJson *ms_page_evaluate(MsPage *page, const char *source, const MsJson *args, MsDeadline deadline,
                         GError **error)
{
    if (!ms_page_enter_document(page, FALSE, deadline, error))
        return NULL;
    g_autoptr(GString) expression = wrap_source(source, args);
    int id = ms_cdp_send(page->cdp, page->session, "Runtime.evaluate",
                         "{'expression':%s,'uniqueContextId':%s,'replMode':true,"
                         "'awaitPromise':true,'timeout':%f}",
                         expression->str, page->main_context, ms_script_time_limit(deadline));
    g_autoptr(MsJson) object = await_object(page, id, deadline, error);
    const char *handle = ms_json_get_string(object, "objectId");
    if (!handle)
        return object ? ms_script_take_value(object) : NULL;

    /* The protocol's own copy turns a date or an element into {}, without a word. */
    g_autofree char *to_data = link_helper("to-data");
    id = ms_cdp_send(page->cdp, page->session, "Runtime.callFunctionOn",
                     "{'functionDeclaration':%s,'objectId':%s,'arguments':[{'objectId':%s}],"
                     "'awaitPromise':true,'returnByValue':true}",
                     to_data, handle, handle);
    ms_cdp_post(page->cdp, page->session, "Runtime.releaseObject", "{'objectId':%s}", handle);
    g_autoptr(MsJson) copy = await_object(page, id, deadline, error);
    return copy ? ms_script_take_value(copy) : NULL;
}

gboolean ms_page_may_retry(GError **error, MsScriptEffect effect)
{
    if (!ms_error_is(*error, "stale_document") &&
        !(effect == MS_SCRIPT_READS && ms_error_is(*error, "navigated")))
        return FALSE;
    g_clear_error(error);
    return TRUE;
}
