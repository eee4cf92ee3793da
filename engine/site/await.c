#include "site/await.h"

#include "base/error.h"
#include "page/script.h"
#include "page/survey.h"
#include "page/wait.h"
#include "site/verdict.h"

/* A page that has been still for this long, with no request open, has shown what it will. */
#define SETTLED_SECONDS 2.5
/* A page may prepare a write for a moment, or send it in several requests. */
#define SENDING_SECONDS 0.5

typedef struct {
    MsVisit *visit;
    const MsJson *awaited; /* the locator of the page being ready, or NULL */
    gboolean for_items;
    MsDeadline end;
    MsDeadline changed; /* when the page last did */
    gboolean was_read;  /* since then */
    GError *flaw;       /* of the items that it gave then */
} Wait;

/* Only a command that says what a result looks like can tell that it has not got one. */
static gboolean can_tell(const MsPluginCommand *command)
{
    return command->shape || command->empty;
}

static gboolean survey(Wait *wait, GError **error)
{
    MsVisit *visit = wait->visit;
    if (visit->fetched)
        return TRUE;
    /* The survey that is under way when the wait ends may still finish. */
    MsDeadline deadline = visit->survey || !wait->awaited ? visit->deadline : wait->end;
    MsJson *survey = ms_page_survey(visit->page, visit->signs, visit->survey, deadline, error);
    if (!ms_json_equal(survey, visit->survey)) {
        wait->changed = ms_deadline_in(0);
        wait->was_read = FALSE;
    }
    ms_json_free(visit->survey);
    visit->survey = survey;
    visit->status = ms_page_status(visit->page);
    if (wait->awaited && ms_error_is(*error, "timeout"))
        ms_page_set_wait_error(visit->page, wait->awaited, error);
    return survey &&
           (ms_visit_shows(visit, "challenge") || ms_page_check_status(visit->page, error));
}

static gboolean is_ready(const Wait *wait)
{
    const MsVisit *visit = wait->visit;
    if (!visit->fetched && !ms_page_check_status(visit->page, NULL))
        return FALSE;
    return wait->awaited ? ms_visit_shows(visit, "ready") : !ms_visit_shows(visit, "challenge");
}

static gboolean is_over(const Wait *wait)
{
    const MsVisit *visit = wait->visit;
    if (visit->fetched || visit->saved_page || ms_deadline_passed(wait->end))
        return TRUE;
    if (!ms_traffic_is_quiet(visit->traffic, wait->changed, SETTLED_SECONDS))
        return FALSE;
    return is_ready(wait) || !ms_verdict_check_obstacles(visit, NULL);
}

/* Returns the items if they settle the matter; otherwise NULL, with an error if that is final. */
static MsJson *read_items(Wait *wait, GError **error)
{
    const MsVisit *visit = wait->visit;
    g_clear_error(&wait->flaw);
    g_autoptr(MsJson) items = ms_visit_extract(visit, NULL, error);
    wait->was_read = TRUE;
    if (ms_json_has_members(items))
        return g_steal_pointer(&items);
    if (items && !can_tell(visit->command) && !ms_visit_shows(visit, "missing"))
        return ms_verdict_check_obstacles(visit, error) ? g_steal_pointer(&items) : NULL;

    if (ms_error_is(*error, "layout_changed")) {
        wait->flaw = g_steal_pointer(error);
    } else if (ms_error_is(*error, "script_error")) {
        /* A script may well throw on a page that is not the one it was written for. */
        wait->flaw = g_steal_pointer(error);
        wait->end = 0;
    } else if (*error && ms_page_may_retry(error, MS_SCRIPT_READS)) {
        wait->was_read = FALSE;
    }
    return NULL;
}

static void fail_unanswered(Wait *wait, GError **error)
{
    const MsVisit *visit = wait->visit;
    if (!ms_verdict_check_obstacles(visit, error))
        return;
    if (wait->flaw)
        g_propagate_error(error, g_steal_pointer(&wait->flaw));
    else if (wait->awaited && !is_ready(wait) && !visit->saved_page &&
             (!wait->for_items || !can_tell(visit->command) || ms_traffic_is_busy(visit->traffic)))
        ms_page_set_wait_error(visit->page, wait->awaited, error);
    else
        ms_verdict_changed_layout(visit, "no_items",
                                  "it has no items, and no sign that there are none", error);
}

static MsJson *await(Wait *wait, GError **error)
{
    MsVisit *visit = wait->visit;
    do {
        if (!survey(wait, error))
            return NULL;
        if (is_ready(wait) && !wait->was_read) {
            MsJson *items = wait->for_items ? read_items(wait, error) : ms_json_new_array();
            if (items || *error)
                return items;
        }
        if (ms_visit_shows(visit, "missing")) {
            ms_verdict_not_found(visit, error);
            return NULL;
        }
        if (wait->for_items && ms_visit_shows(visit, "empty") &&
            !ms_error_is(wait->flaw, "layout_changed"))
            return ms_json_new_array();
    } while (!is_over(wait));
    fail_unanswered(wait, error);
    return NULL;
}

/* Most pages have their items as soon as they are parsed, and then need no survey. If they have
 * none yet, it is NULL with no error. */
static MsJson *glance(const Wait *wait, GError **error)
{
    const MsVisit *visit = wait->visit;
    const char *selector = ms_json_string(wait->awaited);
    if (!wait->for_items || !selector || !visit->command->extract_js ||
        !ms_page_check_status(visit->page, NULL))
        return NULL;
    g_autoptr(MsJson) items = ms_visit_extract(visit, selector, error);
    if (ms_error_is(*error, "layout_changed") || ms_error_is(*error, "script_error"))
        g_clear_error(error);
    else if (*error)
        ms_page_may_retry(error, MS_SCRIPT_READS);
    return ms_json_has_members(items) ? g_steal_pointer(&items) : NULL;
}

static MsJson *await_page(MsVisit *visit, gboolean for_items, gboolean after_actions,
                          GError **error)
{
    gboolean gated = visit->command->wait && !after_actions && !visit->fetched;
    Wait wait = {
        .visit = visit,
        .awaited = gated ? ms_json_get(visit->signs, "ready") : NULL,
        .for_items = for_items,
        .end = ms_deadline_within(visit->deadline, visit->command->wait_timeout),
    };
    if (after_actions)
        g_clear_pointer(&visit->survey, ms_json_free);
    else if (!gated && !visit->fetched &&
             !ms_page_wait_loaded(visit->page, wait.end, visit->deadline, error))
        return NULL;
    MsJson *items = glance(&wait, error);
    if (!items && !*error)
        items = await(&wait, error);
    g_clear_error(&wait.flaw);
    return items;
}

gboolean ms_visit_await_ready(MsVisit *visit, GError **error)
{
    g_autoptr(MsJson) none = await_page(visit, FALSE, FALSE, error);
    return none != NULL;
}

MsJson *ms_visit_await_items(MsVisit *visit, gboolean after_actions, GError **error)
{
    return await_page(visit, TRUE, after_actions, error);
}

static gboolean may_be_sending(const MsVisit *visit, MsDeadline acted)
{
    return visit->command->writes ? !ms_traffic_is_quiet(visit->traffic, acted, SENDING_SECONDS)
                                  : ms_traffic_writes(visit->traffic).pending > 0;
}

void ms_visit_await_answers(MsVisit *visit)
{
    MsDeadline acted = ms_deadline_in(0);
    Wait wait = {visit, .end = ms_deadline_within(visit->deadline, visit->command->wait_timeout)};
    g_autoptr(GError) trouble = NULL;
    while (may_be_sending(visit, acted) && !ms_deadline_passed(wait.end) && survey(&wait, &trouble))
        continue;
}
