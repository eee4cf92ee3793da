#include "page/harvest/list.h"

#include "base/error.h"
#include "base/url.h"
#include "page/content.h"
#include "page/harvest/supply.h"
#include "page/input.h"
#include "page/navigate.h"
#include "page/page-private.h"
#include "page/script.h"
#include "page/survey.h"

/* Items in one message, so that memory does not grow with the page. */
#define CHUNK 1000
/* How long a page that has its rows gets to draw its way on. */
#define NEXT_SECONDS 0.3
/* On a list that moves fast, a page may hold just what the one before held a moment ago. */
#define MOST_REPEATS 3
#define UNAUTHORIZED 401

struct MsList {
    MsPage *page;
    MsListLayout layout;
    MsJson *signs;
    MsSupply *supply;
    MsTraffic *traffic;

    const MsHarvest *wanted;
    MsDeadline deadline;
    MsJson *survey; /* the latest */
    MsJson *walls;  /* likewise */
    MsJson *first;  /* rows that have been read, and not yet handed on */
    gboolean stuck; /* a click on `next` brought nothing */
};

MsList *ms_list_new(MsPage *page, MsListLayout layout)
{
    MsList list = {page, layout, ms_json_build("{'end':%s}", layout.end), ms_supply_new(page),
                   ms_traffic_new(page)};
    return g_memdup2(&list, sizeof list);
}

void ms_list_free(MsList *list)
{
    ms_supply_free(list->supply);
    ms_traffic_free(list->traffic);
    ms_json_free(list->signs);
    ms_json_free(list->survey);
    ms_json_free(list->walls);
    ms_json_free(list->first);
    g_free(list);
}

static MsDeadline step_deadline(const MsList *list)
{
    return ms_deadline_within(list->deadline, list->wanted->longest_wait);
}

/* With `changed`, waits a moment for the page to change first. */
static gboolean survey(MsList *list, gboolean changed, GError **error)
{
    g_autoptr(MsJson) last = list->survey;
    list->survey =
        ms_page_survey(list->page, list->signs, changed ? last : NULL, step_deadline(list), error);
    return list->survey != NULL;
}

static gboolean check_selectors(const MsList *list, GError **error)
{
    const MsListLayout *layout = &list->layout;
    g_autoptr(MsJson) all = ms_json_build("[%s,%s,%s]", layout->row, layout->next, layout->end);
    ms_json_foreach(field, layout->fields)
        ms_json_append(all, ms_json_copy(ms_json_get(field, "selector")));
    return ms_page_check_selectors(list->page, all, step_deadline(list), error);
}

static MsJson *read_rows(gpointer data, GError **error)
{
    MsList *list = data;
    g_autoptr(MsJson) text = ms_page_call(list->page, step_deadline(list), error, "collect",
                                          "[{'row':%s,'fields':%p,'key':%s},%d]", list->layout.row,
                                          list->layout.fields, list->wanted->key, CHUNK);
    const char *json = ms_json_string(text);
    MsJson *items = text ? ms_json_parse(json ? json : "", -1, MS_JSON_LENIENT, error) : NULL;
    if (ms_json_first(items))
        ms_supply_note_growth(list->supply);
    return items;
}

static gboolean fail_walled(const MsList *list, GError **error)
{
    g_autoptr(GUri) url = ms_url_parse(ms_page_url(list->page), NULL);
    const char *site = url ? ms_host_to_domain(g_uri_get_host(url)) : "DOMAIN";
    g_clear_error(error);
    ms_error_set(error, MS_ERROR_LOGIN, "login_needed", "the list stops at a login wall");
    return ms_hint(error, "Sign in with `monosurf login %s`, and pass that --profile", site);
}

/* Fails if something other than its end keeps the list from growing. */
static gboolean check_obstacles(MsList *list, GError **error)
{
    MsJson *found = survey(list, FALSE, error)
                        ? ms_page_call(list->page, step_deadline(list), error, "walls", "[%s]",
                                       list->layout.row)
                        : NULL;
    if (!found)
        return FALSE;
    ms_json_free(list->walls);
    list->walls = found;
    if (ms_json_get_boolean(list->survey, "challenge")) {
        ms_error_set(error, MS_ERROR_NAVIGATION, "challenge",
                     "the site blocked the visit with a challenge page");
        return ms_hint(error, "Try --headed, or pass it yourself with `monosurf login DOMAIN`");
    }
    if (ms_json_get_boolean(found, "wall") || !ms_supply_check(list->supply, error))
        return (!*error || ms_error_is(*error, "login_needed")) && fail_walled(list, error);
    if (!ms_json_get_boolean(found, "hidden"))
        return TRUE;
    ms_error_set(error, MS_ERROR_CHECK, "hidden", "the tab is hidden, so its list cannot grow");
    return ms_hint(error, "Restore the browser's window");
}

static gboolean has_stalled(const MsList *list, MsDeadline since, double patience)
{
    return since <= ms_deadline_in(-list->wanted->longest_wait) ||
           ms_traffic_is_quiet(list->traffic, since, patience);
}

/* Returns none if the page stands still without any. Its end may show before they have come. */
static MsJson *await_rows(MsList *list, double patience, GError **error)
{
    MsDeadline since = ms_deadline_in(0);
    for (gboolean again = FALSE; survey(list, again, error); again = TRUE) {
        g_autoptr(MsJson) items = read_rows(list, error);
        if (!items && !ms_page_may_retry(error, MS_SCRIPT_READS))
            break;
        if (items && (ms_json_first(items) || has_stalled(list, since, patience)))
            return g_steal_pointer(&items);
    }
    return NULL;
}

static gboolean await_first_rows(MsList *list, GError **error)
{
    MsDeadline limit = step_deadline(list);
    double patience = list->wanted->patience;
    while ((list->first = await_rows(list, patience, error)) && !ms_json_first(list->first)) {
        /* Some lists draw nothing until they are in view. */
        g_autoptr(MsJson) scroll =
            ms_page_call(list->page, limit, NULL, "scroll-view", "['down',true]");
        if (ms_json_get_boolean(list->survey, "end") && scroll &&
            !ms_json_get_boolean(scroll, "moved"))
            break;
        g_clear_pointer(&list->first, ms_json_free);
        if ((!ms_json_get_boolean(list->survey, "end") && !check_obstacles(list, error)) ||
            ms_deadline_passed(limit))
            break;
        patience = list->wanted->patience / 2;
    }
    if (list->first || (*error && !ms_error_is(*error, "timeout")))
        return list->first != NULL;
    if (list->walls && !ms_json_get_boolean(list->walls, "empty")) {
        g_clear_error(error);
        ms_error_set(error, MS_ERROR_TIMEOUT, "timeout", "\"%s\" matches, but every field is blank",
                     list->layout.row);
        return ms_hint(error, "Check each --field; its selector is sought within the row");
    }
    g_autoptr(MsJson) row = ms_json_new_string(list->layout.row);
    ms_page_set_wait_error(list->page, row, error);
    return FALSE;
}

/* Returns an array with the next page's address, or null for a control to click; or empty. */
static MsJson *await_way_on(MsList *list, GError **error)
{
    MsDeadline since = ms_deadline_in(0);
    for (gboolean again = FALSE; survey(list, again, error); again = TRUE) {
        if (ms_json_get_boolean(list->survey, "end"))
            return ms_json_new_array();
        g_autoptr(MsJson) ways = ms_page_call(list->page, step_deadline(list), error, "next-page",
                                              "[%s]", list->layout.next);
        if (ms_json_length(ways) > 1) {
            ms_error_set(error, MS_ERROR_CHECK, "ambiguous", "\"%s\" leads to %u different places",
                         list->layout.next, ms_json_length(ways));
            ms_error_set_hint(error, "Give --next a selector that matches only the way forward");
            break;
        }
        if (!ways || ms_json_first(ways) ||
            (ms_json_get_boolean(list->survey, "loaded") &&
             has_stalled(list, since, NEXT_SECONDS)) ||
            has_stalled(list, since, list->wanted->patience))
            return g_steal_pointer(&ways);
    }
    return NULL;
}

static MsJson *turn_page(gpointer data, GError **error)
{
    MsList *list = data;
    g_autoptr(MsJson) ways = await_way_on(list, error);
    /* Rows may have come late, and would be lost with the page. */
    g_autoptr(MsJson) late = ways ? read_rows(list, error) : NULL;
    if (!late || ms_json_first(late) || !ms_json_first(ways))
        return g_steal_pointer(&late);
    const char *url = ms_json_string(ms_json_first(ways));
    g_autoptr(MsJson) control = ms_json_new_string(list->layout.next);
    gboolean acted = FALSE;
    if (url ? !ms_page_navigate(list->page, url, step_deadline(list), error)
            : !ms_page_click(list->page, control, MS_CLICK_SCRIPT, step_deadline(list), &acted,
                             error))
        return NULL;
    MsJson *items = await_rows(list, list->wanted->patience, error);
    list->stuck = !ms_json_first(items);
    return items;
}

static gboolean take_item(MsJson *item, gpointer data, GError **error)
{
    const MsHarvest *wanted = ((MsList *)data)->wanted;
    return wanted->take(item, wanted->data, error);
}

/* For a list that gives no more, and has not proved its end. */
static gboolean check_complete(const MsList *list, const MsHarvestReport *report, GError **error)
{
    const char *offer = list->layout.next ? NULL : ms_json_get_string(list->walls, "offer");
    if (offer) {
        ms_error_set(error, MS_ERROR_CHECK, "incomplete", "the list stops at a \"%s\" button",
                     offer);
        return ms_hint(error, "Press it with --next SELECTOR, or stop there with --until SELECTOR");
    }
    if (report->owed)
        ms_error_set(error, MS_ERROR_CHECK, "incomplete",
                     "the list keeps room for rows that never came");
    else if (list->layout.end)
        ms_error_set(error, MS_ERROR_CHECK, "incomplete",
                     "the list gives no more, but \"%s\" never showed", list->layout.end);
    else if (ms_json_get_boolean(list->walls, "busy"))
        ms_error_set(error, MS_ERROR_CHECK, "incomplete", "the list says that it is still loading");
    return !*error || ms_hint(error, "Wait longer with --patience, or check --until");
}

/* `error` is set if the harvest failed. */
static gboolean judge_stop(MsList *list, MsHarvestReport *report, GError **error)
{
    if (ms_error_is(*error, "http_status") && ms_page_status(list->page) == UNAUTHORIZED)
        return fail_walled(list, error);
    if (ms_error_is(*error, "timeout") && ms_deadline_passed(list->deadline)) {
        g_clear_error(error);
        ms_error_set(error, MS_ERROR_TIMEOUT, "timeout", "timed out before the list had ended");
        return ms_hint(error, "Allow more time with --timeout, or leave it out");
    }
    gboolean left = ms_page_may_retry(error, MS_SCRIPT_READS);
    if (*error || (!left && report->stall_reason == MS_STALL_LIMIT))
        return !*error;

    if (!survey(list, FALSE, error))
        return FALSE;
    if (ms_json_get_boolean(list->survey, "end") && !report->owed) {
        report->stall_reason = MS_STALL_END;
        return TRUE;
    }
    ms_supply_stop_waiting(list->supply);
    if (!check_obstacles(list, error))
        return FALSE;
    if (list->layout.next && report->steps == 0 && !list->stuck)
        ms_host_note(list->page->host, "\"%s\" led to no second page", list->layout.next);
    if (list->stuck)
        report->stall_reason = MS_STALL_NO_GROWTH;
    if (!left && (report->owed || !ms_json_get_boolean(list->walls, "empty")))
        return check_complete(list, report, error);
    g_autofree char *place = ms_url_for_display(ms_page_url(list->page));
    ms_error_set(error, MS_ERROR_CHECK, "list_gone", "the list is gone; the tab now shows %s",
                 place);
    return ms_hint(error, "If that is how this list ends, name a sign of it with --until");
}

gboolean ms_list_harvest(MsList *list, const MsHarvest *wanted, MsDeadline deadline,
                         MsHarvestReport *report, GError **error)
{
    list->wanted = wanted;
    list->deadline = deadline;
    *report = (MsHarvestReport){0};
    if (!check_selectors(list, error) || !await_first_rows(list, error))
        return FALSE;

    g_autoptr(MsJson) row = ms_json_new_string(list->layout.row);
    MsHarvest harvest = *wanted;
    harvest.read = read_rows;
    harvest.turn = list->layout.next ? turn_page : NULL;
    harvest.take = take_item;
    harvest.data = list;
    harvest.chunk = CHUNK;
    harvest.most_repeats = MOST_REPEATS;
    harvest.row = row;
    harvest.end = ms_json_get(list->signs, "end");
    harvest.traffic = list->traffic;
    ms_page_harvest(list->page, &harvest, g_steal_pointer(&list->first), deadline, report, error);
    return judge_stop(list, report, error);
}
