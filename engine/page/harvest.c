#include "page/harvest.h"

#include "page/script.h"

typedef struct {
    const MsHarvest *harvest;
    MsHarvestReport *report;
    GHashTable *seen;
} Progress;

static gboolean is_full(const Progress *progress)
{
    return progress->harvest->limit > 0 && progress->report->items >= progress->harvest->limit;
}

static gboolean has_enough(const Progress *progress)
{
    guint enough = progress->harvest->enough;
    return is_full(progress) || (enough > 0 && progress->report->items >= enough);
}

/* A digest, so that memory grows with the number of items and not with their size. */
static char *key_of(const MsJson *item, const char *field)
{
    const MsJson *value = field ? ms_json_get(item, field) : NULL;
    g_autofree char *text =
        ms_json_print(ms_json_type(value) > MS_JSON_NULL ? value : item, MS_JSON_CANONICAL);
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
}

/* Takes over `found`, which is NULL if reading failed. */
static gboolean take_new(Progress *progress, MsJson *found, GError **error)
{
    const MsHarvest *harvest = progress->harvest;
    g_autoptr(MsJson) items = found;
    while (ms_json_first(items) && !is_full(progress)) {
        g_autoptr(MsJson) item = ms_json_detach(items, ms_json_first(items));
        if (!g_hash_table_add(progress->seen, key_of(item, harvest->key)))
            continue;
        if (!harvest->take(g_steal_pointer(&item), harvest->data, error))
            return FALSE;
        progress->report->items++;
    }
    return items != NULL;
}

static gboolean turn_pages(Progress *progress, GError **error)
{
    MsHarvestReport *report = progress->report;
    while (!has_enough(progress)) {
        guint before = report->items;
        MsJson *items = progress->harvest->read(progress->harvest->data, error);
        gboolean ended = !ms_json_first(items);
        if (!take_new(progress, items, error))
            return FALSE;
        report->steps += !ended;
        if (report->items == before) {
            report->stall_reason = ended ? MS_STALL_END : MS_STALL_NO_GROWTH;
            break;
        }
    }
    return TRUE;
}

static gboolean scroll_list(MsPage *page, Progress *progress, MsDeadline deadline, GError **error)
{
    const MsHarvest *harvest = progress->harvest;
    MsHarvestReport *report = progress->report;
    MsDeadline progressed = ms_deadline_in(0);
    gboolean nudged = FALSE;
    while (!has_enough(progress)) {
        /* The recovery comes halfway through the wait. */
        gboolean stalled = progressed <= ms_deadline_in(-harvest->longest_wait / 2) ||
                           ms_traffic_is_quiet(harvest->traffic, progressed, harvest->patience / 2);
        if (stalled && nudged) {
            report->stall_reason = MS_STALL_NO_GROWTH;
            return ms_traffic_check(harvest->traffic, error);
        }
        g_autoptr(MsJson) step = ms_page_call(page, deadline, error, "scroll", "[%p,%p,%i]",
                                              harvest->row, harvest->end, stalled);
        guint before = report->items;
        if (!step || !take_new(progress, harvest->read(harvest->data, error), error))
            return FALSE;

        gboolean grew = report->items > before;
        report->steps += ms_json_get_boolean(step, "moved");
        nudged = !grew && (nudged || stalled);
        if (grew || stalled)
            progressed = ms_deadline_in(0);
        if (!grew && ms_json_get_boolean(step, "ended")) {
            report->stall_reason = MS_STALL_END;
            break;
        }
    }
    return TRUE;
}

gboolean ms_page_harvest(MsPage *page, const MsHarvest *harvest, MsJson *first, MsDeadline deadline,
                         MsHarvestReport *report, GError **error)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Progress progress = {harvest, report, seen};
    *report = (MsHarvestReport){.stall_reason = MS_STALL_LIMIT};
    return take_new(&progress, first, error) &&
           (harvest->row ? scroll_list(page, &progress, deadline, error)
                         : turn_pages(&progress, error));
}
