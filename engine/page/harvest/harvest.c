#include "page/harvest/harvest.h"

#include "page/script.h"

#define KEY_DIGITS 32
/* The least time that a page gets to answer one step, however little it gets to grow. */
#define STEP_SECONDS 30

typedef struct {
    const MsHarvest *harvest;
    MsHarvestReport *report;
    GHashTable *seen;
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
        if (!g_hash_table_add(progress->seen, key) || known)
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

static gboolean turn_pages(Progress *progress, GError **error)
{
    MsHarvestReport *report = progress->report;
    while (!has_enough(progress)) {
        guint before = g_hash_table_size(progress->seen);
        MsJson *items = progress->harvest->read(progress->harvest->data, error);
        gboolean ended = !ms_json_first(items);
        if (!take_new(progress, items, error))
            return FALSE;
        report->steps += !ended;
        if (g_hash_table_size(progress->seen) == before) {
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
    gboolean owed = FALSE;
    gboolean idle = FALSE;
    while (!has_enough(progress)) {
        MsDeadline answer_by =
            ms_deadline_within(deadline, MAX(harvest->longest_wait, STEP_SECONDS));
        /* The recovery comes halfway through the wait. Time alone makes no stall, since it also
         * passes while a busy machine keeps the page from running. */
        gboolean stalled =
            progressed <= ms_deadline_in(-harvest->longest_wait / 2) ||
            (idle && !owed &&
             ms_traffic_is_quiet(harvest->traffic, progressed, harvest->patience / 2));
        if (stalled && nudged) {
            report->owed |= owed;
            g_autoptr(MsJson) turned =
                ms_page_call(page, answer_by, error, "headings", "[%p]", harvest->row);
            if (!ms_json_is_true(turned)) {
                report->stall_reason = MS_STALL_NO_GROWTH;
                return turned && ms_traffic_check(harvest->traffic, error);
            }
            stalled = nudged = FALSE;
            progressed = ms_deadline_in(0);
        }
        g_autoptr(MsJson) step = ms_page_call(page, answer_by, error, "scroll", "[%p,%p,%i]",
                                              harvest->row, harvest->end, stalled);
        guint before = g_hash_table_size(progress->seen);
        if (!step || !take_new(progress, harvest->read(harvest->data, error), error))
            return FALSE;

        gboolean grew = g_hash_table_size(progress->seen) > before;
        report->steps += ms_json_get_boolean(step, "moved");
        owed = ms_json_get_boolean(step, "owed");
        idle = !grew && ms_json_get_boolean(step, "idle");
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
