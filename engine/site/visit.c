#include "site/visit.h"

#include "base/error.h"
#include "page/extractor.h"
#include "page/fetch.h"
#include "page/navigate.h"
#include "page/saved.h"
#include "page/survey.h"
#include "plugin/fill.h"
#include "plugin/origin.h"
#include "plugin/result.h"
#include "site/verdict.h"

#define UNAUTHORIZED 401

void ms_visit_begin(MsVisit *visit)
{
    const MsPluginCommand *command = visit->command;
    g_autoptr(MsJson) signs = ms_json_build("{'ready':%p,'empty':%p,'missing':%p,'next':%p,"
                                            "'banner':%p,'wall':%p,'challenge':%p}",
                                            command->wait, command->empty, command->missing,
                                            command->paging.next, visit->plugin->auth.banner,
                                            visit->plugin->auth.wall, visit->plugin->challenge);
    visit->signs = ms_locator_fill(command, signs, visit->args);
    visit->traffic = ms_traffic_new(visit->page);
    ms_page_allow_challenges(visit->page);
    if (command->accepts_dialogs)
        ms_page_accept_dialogs(visit->page);
}

void ms_visit_clear(MsVisit *visit)
{
    g_clear_pointer(&visit->traffic, ms_traffic_free);
    ms_json_free(visit->signs);
    ms_json_free(visit->survey);
}

gboolean ms_visit_check_url(const MsVisit *visit, const char *url, GError **error)
{
    if (ms_plugin_is_login_page(visit->plugin, url) &&
        !ms_plugin_is_login_page(visit->plugin, visit->url))
        return ms_verdict_login(visit, error);
    return ms_plugin_check_origin(visit->plugin, url, error);
}

gboolean ms_visit_shows(const MsVisit *visit, const char *sign)
{
    return ms_json_get_boolean(visit->survey, sign);
}

/* Leaves `fetched` unset, with no error, where only a drawn page can tell more. */
static gboolean try_fetch(MsVisit *visit, const char *url, GError **error)
{
    visit->survey = ms_page_fetch(visit->page, url, visit->signs, visit->deadline, error);
    if (ms_error_is(*error, "not_fetched") ||
        (ms_visit_shows(visit, "challenge") && !ms_json_get_string(visit->survey, "retryAfter"))) {
        g_clear_pointer(&visit->survey, ms_json_free);
        g_clear_error(error);
    }
    if (!visit->survey)
        return !*error;
    const char *reached = ms_json_get_string(visit->survey, "url");
    visit->fetched = TRUE;
    visit->status = (int)ms_json_get_number(visit->survey, "status", 0);
    return ms_visit_check_url(visit, reached, error) &&
           ms_status_check(visit->status, ms_json_get_string(visit->survey, "retryAfter"), reached,
                           error);
}

gboolean ms_visit_open(MsVisit *visit, const char *url, GError **error)
{
    g_clear_pointer(&visit->survey, ms_json_free);
    visit->fetched = FALSE;
    if (visit->saved_page)
        return ms_page_show_saved(visit->page, url, visit->saved_page, visit->deadline, error);
    gboolean opened = !visit->command->fetches || try_fetch(visit, url, error);
    if (opened && !visit->fetched) {
        opened = ms_page_navigate(visit->page, url, visit->deadline, error);
        visit->status = ms_page_status(visit->page);
    }
    if (ms_error_is(*error, "http_status") && visit->status == UNAUTHORIZED &&
        ms_json_get(visit->plugin->document, "auth")) {
        g_clear_error(error);
        return ms_verdict_login(visit, error);
    }
    return opened;
}

/* Takes over what a script returned. One object counts as one item. */
static MsJson *to_items(MsJson *returned, GError **error)
{
    g_autoptr(MsJson) value = returned;
    if (ms_json_string(returned)) {
        g_autoptr(MsJson) text = g_steal_pointer(&value);
        value = ms_json_parse(ms_json_string(text), -1, MS_JSON_LENIENT, error);
        if (!value) {
            g_prefix_error(error, "extract_js returned text that is not JSON: ");
            return NULL;
        }
    }
    if (ms_json_type(value) == MS_JSON_ARRAY)
        return g_steal_pointer(&value);
    if (ms_json_type(value) != MS_JSON_OBJECT) {
        g_autofree char *text = ms_json_print(value, MS_JSON_COMPACT);
        ms_error_set(error, MS_ERROR_FAILED, "script_error",
                     "extract_js must give an array, but gave %.80s",
                     ms_json_type(value) == MS_JSON_MISSING ? "undefined" : text);
        return NULL;
    }
    MsJson *items = ms_json_new_array();
    ms_json_append(items, g_steal_pointer(&value));
    return items;
}

MsJson *ms_visit_extract(const MsVisit *visit, const char *gate, GError **error)
{
    const MsPluginCommand *command = visit->command;
    if (!command->extract_js)
        return ms_json_new_array();
    MsExtractor extractor = {command->extract_js, visit->args,
                             visit->fetched ? MS_FETCHED_PRELUDE : ""};
    MsJson *value =
        gate ? ms_extractor_run_if_ready(&extractor, visit->page, gate, visit->deadline, error)
             : ms_extractor_run(&extractor, visit->page, visit->deadline, error);
    g_autoptr(MsJson) items = value ? to_items(value, error) : NULL;
    g_autofree char *flaw = ms_result_find_flaw(command->shape, items);
    if (flaw) {
        ms_verdict_changed_layout(visit, "layout_changed", flaw, error);
        return NULL;
    }
    return g_steal_pointer(&items);
}
