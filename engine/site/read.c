#include "site/read.h"

#include "base/error.h"
#include "page/harvest/harvest.h"
#include "page/survey.h"
#include "site/actions.h"
#include "site/await.h"
#include "site/verdict.h"

/* How long a list may stand still: when the user asked for more, and when only the plugin did. */
#define PATIENCE_SECONDS 3.0
#define BRIEF_PATIENCE_SECONDS 0.8
#define NOT_FOUND 404

typedef struct {
    MsVisit *visit;
    GString *items; /* as JSON, which takes far less memory than a tree */
    gint64 pages;   /* that have been opened */
} Reading;

static MsJson *read_page(MsVisit *visit, const char *url, gboolean is_first, GError **error)
{
    gboolean acts = is_first && visit->command->actions->len > 0;
    gboolean acted = FALSE;
    if (!ms_visit_open(visit, url, error) ||
        (acts && !(ms_visit_await_ready(visit, error) &&
                   ms_actions_run(visit, 0, visit->command->actions->len, &acted, error))))
        return NULL;
    MsJson *items = ms_visit_await_items(visit, acts, error);
    if (acts)
        ms_visit_await_answers(visit);
    return items;
}

/* NULL if the page links to no next one. */
static char *next_url(const Reading *reading)
{
    const MsVisit *visit = reading->visit;
    const MsPaging *paging = &visit->command->paging;
    if (!paging->param)
        return g_strdup(ms_json_get_string(visit->survey, "next"));
    g_autofree char *start = g_strndup(visit->url, strcspn(visit->url, "#"));
    g_autofree char *name = g_uri_escape_string(paging->param, NULL, FALSE);
    return g_strdup_printf("%s%c%s=%" G_GINT64_FORMAT, start, strchr(start, '?') ? '&' : '?', name,
                           paging->first + reading->pages * paging->step);
}

static MsJson *read_next_page(gpointer data, GError **error)
{
    Reading *reading = data;
    MsVisit *visit = reading->visit;
    if (!visit->survey)
        visit->survey = ms_page_survey(visit->page, visit->signs, NULL, visit->deadline, error);
    if (!visit->survey)
        return NULL;
    g_autofree char *url = next_url(reading);
    if (!url)
        return ms_json_new_array();
    reading->pages++;
    MsJson *items =
        ms_visit_check_url(visit, url, error) ? read_page(visit, url, FALSE, error) : NULL;

    /* Sites link to, and count up to, pages that lie past the end. */
    if ((ms_error_is(*error, "http_status") && visit->status == NOT_FOUND) ||
        ms_error_is(*error, "not_found") || ms_error_is(*error, "no_items")) {
        ms_host_note(visit->host, "the list ends here: page %" G_GINT64_FORMAT " %s",
                     reading->pages,
                     ms_error_is(*error, "no_items") ? "has no items" : "does not exist");
        g_clear_error(error);
        return ms_json_new_array();
    }
    return items;
}

static MsJson *read_rows(gpointer data, GError **error)
{
    return ms_visit_extract(((Reading *)data)->visit, NULL, error);
}

static gboolean keep_item(MsJson *item, gpointer data, G_GNUC_UNUSED GError **error)
{
    GString *items = ((Reading *)data)->items;
    ms_json_write_format(items, items->len > 1 ? ",%p" : "%p", item);
    ms_json_free(item);
    return TRUE;
}

/* A list that stopped growing may have run into something. Beside items, a wall is a banner. */
static gboolean explain_stall(MsVisit *visit, const MsHarvestReport *report, GError **error)
{
    ms_json_free(visit->survey);
    visit->survey = ms_page_survey(visit->page, visit->signs, NULL, visit->deadline, error);
    if (ms_visit_shows(visit, "challenge"))
        return ms_verdict_check_obstacles(visit, error);
    if (ms_visit_shows(visit, "banner") || ms_visit_shows(visit, "wall"))
        ms_host_note(visit->host, "the site may show more after `%s`", visit->login);
    else if (report->owed)
        ms_host_note(visit->host, "the list keeps room for rows that never came");
    return visit->survey != NULL;
}

/* Takes over the `first` page's items. */
static MsJson *read_on(MsVisit *visit, MsJson *first, guint limit, GError **error)
{
    const MsPaging *paging = &visit->command->paging;
    g_autoptr(GString) items = g_string_new("[");
    Reading reading = {visit, items, 1};
    MsHarvest harvest = {
        .read = read_rows,
        .turn = paging->scroll ? NULL : read_next_page,
        .take = keep_item,
        .data = &reading,
        .key = "id",
        .limit = limit,
        .enough = limit > 0 ? limit : MAX(paging->at_least, 1),
        .row = paging->scroll,
        .end = paging->until,
        .traffic = visit->traffic,
        .patience = limit > 0 ? PATIENCE_SECONDS : BRIEF_PATIENCE_SECONDS,
        .longest_wait = visit->command->wait_timeout,
    };
    MsHarvestReport report;
    if (ms_page_harvest(visit->page, &harvest, first, visit->deadline, &report, error) &&
        (!paging->scroll || report.stall_reason != MS_STALL_NO_GROWTH ||
         explain_stall(visit, &report, error)))
        return ms_json_parse(g_string_append_c(items, ']')->str, -1, MS_JSON_LENIENT, error);
    g_prefix_error(error, "after %u items (which --limit %u would give): ", report.items,
                   report.items);
    return NULL;
}

MsJson *ms_visit_read(MsVisit *visit, guint limit, GError **error)
{
    const MsPaging *paging = &visit->command->paging;
    MsJson *items = read_page(visit, visit->url, TRUE, error);
    if (ms_json_has_members(items) && !visit->saved_page &&
        (paging->next || paging->param || paging->scroll))
        return read_on(visit, items, limit, error);
    if (ms_json_has_members(items) && !visit->saved_page && limit > ms_json_length(items))
        ms_host_note(visit->host, "this command reads only one page, so the site may have more");
    if (items && limit > 0)
        ms_json_truncate(items, limit);
    return items;
}
