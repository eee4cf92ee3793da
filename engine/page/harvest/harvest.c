#include "page/harvest/harvest.h"

#include "page/script.h"

#define KEY_DIGITS 32
/* The least time that a page gets to answer one step, however little it gets to grow. */
#define STEP_SECONDS 30
/* How long a page gets to draw an answer, before it is left for the next. */
#define DRAWING_SECONDS 0.2
/* A page with a smaller share of the items of the one before may still be filling. */
#define FULL_PAGE 0.75
#define PATIENT_LEGS 2

typedef struct {
    MsPage *page;
    MsDeadline deadline;
    const MsHarvest *harvest;
    MsHarvestReport *report;
    GHashTable *seen;
    gboolean pages_grow; /* one of several has, while it was scrolled */
} Progress;

static gboolean is_full(const Progress *progress)
{
    const MsHarvest *harvest = progress->harvest;
    guint known = harvest->known ? g_hash_table_size(harvest->known) : 0;
    return harvest->limit > 0 && known + progress->report->items >= harvest->limit;
}

static gboolean has_enough(const Progress *progress)
{
    guint enough = progress->harvest->enough;
    return is_full(progress) || (enough > 0 && progress->report->items >= enough);
}

/* A digest, so that memory grows with the number of items and not with their size. */
char *ms_harvest_key(const MsJson *item, const char *field)
{
    const MsJson *value = field ? ms_json_get(item, field) : NULL;
    gboolean keyed =
        ms_json_type(value) > MS_JSON_NULL && g_strcmp0(ms_json_string(value), "") != 0;
    g_autofree char *text = ms_json_print(keyed ? value : item, MS_JSON_CANONICAL);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
    return g_strndup(digest, KEY_DIGITS);
}

static gboolean take_chunk(Progress *progress, MsJson *found, GError **error)
{
    const MsHarvest *harvest = progress->harvest;
    g_autoptr(MsJson) items = found;
    while (ms_json_first(items) && !is_full(progress)) {
        g_autoptr(MsJson) item = ms_json_detach(items, ms_json_first(items));
        char *key = ms_harvest_key(item, harvest->key);
        gboolean known = harvest->known && g_hash_table_contains(harvest->known, key);
        if (!g_hash_table_add(progress->seen, key))
            continue;
        if (harvest->row)
            ms_traffic_note_growth(harvest->traffic);
        if (known)
            continue;
        if (!harvest->take(g_steal_pointer(&item), harvest->data, error))
            return FALSE;
        progress->report->items++;
    }
    return items != NULL;
}

/* Takes over `found`, which is NULL if reading failed. */
static gboolean take_new(Progress *progress, MsJson *found, GError **error)
{
    const MsHarvest *harvest = progress->harvest;
    for (;; found = harvest->read(harvest->data, error)) {
        gboolean more = harvest->chunk > 0 && ms_json_length(found) == harvest->chunk;
        if (!take_chunk(progress, found, error))
            return FALSE;
        if (!more || is_full(progress))
            return TRUE;
    }
}

/* The way along one heading of a list. */
typedef struct {
    MsDeadline progressed;
    gboolean nudged;
    gboolean went_far; /* that nudge showed a part of the page for the first time */
    MsJson *step;      /* what the last one found */
    gboolean grew;

    /* Set for a leg that is left as soon as it looks complete. */
    MsTraffic *own_traffic;
    guint expected; /* items seen, once it has about as many as the page before */
} Leg;

static void leg_clear(Leg *leg)
{
    ms_json_free(leg->step);
    g_clear_pointer(&leg->own_traffic, ms_traffic_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Leg, leg_clear)

static gboolean is_brisk(const Leg *leg)
{
    return leg->own_traffic && !ms_json_get_boolean(leg->step, "pending");
}

/* Its requests may be for more rows, but are more often reports. Only the first page, and one that
 * is short, is given time to show which. */
static gboolean looks_complete(const Progress *progress, const Leg *leg)
{
    const MsHarvest *harvest = progress->harvest;
    gboolean is_short = g_hash_table_size(progress->seen) < leg->expected;
    if (!progress->pages_grow && ((!is_short && progress->report->steps > 0 && harvest->turn) ||
                                  leg->progressed <= ms_deadline_in(-harvest->patience)))
        return TRUE;
    return is_short ? ms_traffic_is_quiet(leg->own_traffic, leg->progressed, harvest->patience / 3)
                    : ms_traffic_is_quiet(leg->own_traffic, 0, DRAWING_SECONDS);
}

/* A recovery comes halfway through the wait. Time alone makes no stall, since it also passes while
 * a busy machine keeps the page from running. */
static gboolean has_stalled(const Progress *progress, const Leg *leg)
{
    const MsHarvest *harvest = progress->harvest;
    if (leg->progressed <= ms_deadline_in(-harvest->longest_wait / 2))
        return TRUE;
    if (leg->grew || !ms_json_get_boolean(leg->step, "idle") ||
        ms_json_get_boolean(leg->step, "owed"))
        return FALSE;
    if (is_brisk(leg))
        return looks_complete(progress, leg);
    double wait = leg->nudged && leg->went_far ? harvest->patience : harvest->patience / 2;
    if (leg->own_traffic && !progress->pages_grow && ms_json_get_boolean(leg->step, "doubt"))
        wait /= 3;
    return ms_traffic_is_quiet(harvest->traffic, leg->progressed, wait);
}

static MsDeadline step_deadline(const Progress *progress)
{
    return ms_deadline_within(progress->deadline,
                              MAX(progress->harvest->longest_wait, STEP_SECONDS));
}

static gboolean take_step(Progress *progress, Leg *leg, gboolean nudge, GError **error)
{
    const MsHarvest *harvest = progress->harvest;
    MsJson *step = ms_page_call(progress->page, step_deadline(progress), error, "scroll",
                                "[%p,%p,%i,%i]", harvest->row, harvest->end, nudge, !is_brisk(leg));
    ms_json_free(leg->step);
    leg->step = step;
    guint before = g_hash_table_size(progress->seen);
    if (!step || !take_new(progress, harvest->read(harvest->data, error), error))
        return FALSE;

    gboolean moved = ms_json_get_boolean(step, "moved");
    progress->report->steps += moved && !harvest->turn;
    leg->grew = g_hash_table_size(progress->seen) > before;
    progress->pages_grow |= leg->grew && leg->own_traffic;
    leg->nudged = !leg->grew && (leg->nudged || ms_json_get_boolean(step, "woke"));
    if (nudge)
        leg->went_far = moved;
    if (leg->grew || nudge)
        leg->progressed = ms_deadline_in(0);
    return TRUE;
}

/* Unless there are enough items first, sets the reason why there are no more. */
static gboolean scroll_list(Progress *progress, guint expected, GError **error)
{
    const MsHarvest *harvest = progress->harvest;
    MsHarvestReport *report = progress->report;
    g_auto(Leg) leg = {.progressed = ms_deadline_in(0),
                       .own_traffic = harvest->turn ? ms_traffic_new(progress->page) : NULL,
                       .expected = expected};
    guint seen_before = g_hash_table_size(progress->seen);
    guint barren_legs = 0;
    while (!has_enough(progress)) {
        gboolean stalled = has_stalled(progress, &leg);
        if (stalled && (leg.nudged || is_brisk(&leg)) && !ms_json_get_boolean(leg.step, "doubt")) {
            report->owed |= ms_json_get_boolean(leg.step, "owed");
            g_autoptr(MsJson) turned = ms_page_call(progress->page, step_deadline(progress), error,
                                                    "headings", "[%p]", harvest->row);
            if (!ms_json_is_true(turned)) {
                report->stall_reason = MS_STALL_NO_GROWTH;
                return turned && (harvest->turn || ms_traffic_check(harvest->traffic, error));
            }
            /* A page may have dozens of boxes, whose rows were all there from the start. */
            barren_legs += g_hash_table_size(progress->seen) == seen_before;
            seen_before = g_hash_table_size(progress->seen);
            if (barren_legs >= PATIENT_LEGS && !leg.own_traffic)
                leg.own_traffic = ms_traffic_new(progress->page);
            stalled = leg.nudged = FALSE;
            leg.progressed = ms_deadline_in(0);
        }
        if (!take_step(progress, &leg, stalled, error))
            return FALSE;
        if (!leg.grew && ms_json_get_boolean(leg.step, "ended")) {
            report->stall_reason = MS_STALL_END;
            break;
        }
    }
    return TRUE;
}

static gboolean turn_pages(Progress *progress, GError **error)
{
    const MsHarvest *harvest = progress->harvest;
    MsHarvestReport *report = progress->report;
    for (guint earlier = 0, expected = 0, repeats = 0;;) {
        if (harvest->row && !scroll_list(progress, expected, error))
            return FALSE;
        report->stall_reason = MS_STALL_LIMIT;
        if (has_enough(progress))
            return TRUE;
        guint before = g_hash_table_size(progress->seen);
        expected = before + (guint)((before - earlier) * FULL_PAGE);
        earlier = before;

        MsJson *items = harvest->turn(harvest->data, error);
        gboolean ended = !ms_json_first(items);
        if (!take_new(progress, items, error))
            return FALSE;
        report->steps += !ended;
        repeats = g_hash_table_size(progress->seen) == before ? repeats + 1 : 0;
        if (ended || repeats > harvest->most_repeats) {
            report->stall_reason = ended ? MS_STALL_END : MS_STALL_NO_GROWTH;
            return TRUE;
        }
    }
}

gboolean ms_page_harvest(MsPage *page, const MsHarvest *harvest, MsJson *first, MsDeadline deadline,
                         MsHarvestReport *report, GError **error)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Progress progress = {page, deadline, harvest, report, seen};
    *report = (MsHarvestReport){.stall_reason = MS_STALL_LIMIT};
    return take_new(&progress, first, error) &&
           (harvest->turn ? turn_pages(&progress, error) : scroll_list(&progress, 0, error));
}
