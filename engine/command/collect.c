#include "command/collect.h"

#include "base/error.h"
#include "command/item-file.h"
#include "command/page-params.h"
#include "command/report.h"
#include "page/harvest/list.h"

#define PATIENCE_SECONDS 3
#define PROGRESS_SECONDS 0.1

struct MsCollection {
    MsCall *call;
    const MsJson *fields;
    MsRecording *recording;
    GHashTable *known;
    MsItemFile *file;
    MsList *list;
    guint count;
    MsDeadline next_progress;
};

const MsParam ms_collection_params[] = {
    {"collect", MS_PARAM_TEXT, "SELECTOR",
     "Scroll through a list, and print a line of JSON for each new match", .excludes = "output"},
    {"key", MS_PARAM_TEXT, "NAME", "The field that tells items apart; else all of them do",
     .needs = "collect"},
    {"next", MS_PARAM_TEXT, "SELECTOR", "At the end of each page, follow this link or button",
     .needs = "collect"},
    {"until", MS_PARAM_TEXT, "SELECTOR", "Stop once the list shows this sign of its end",
     .needs = "collect"},
    {"patience", MS_PARAM_DURATION, "TIME",
     "Stop once a quiet list has not grown for this long (3s)", .needs = "collect"},
    {"output", MS_PARAM_FILE, "FILE", "Write the items to this new file", .needs = "collect"},
    {"resume", MS_PARAM_FLAG, NULL, "Add to that file the items that it lacks", .needs = "output"},
    {0},
};

static gboolean is_table(const MsCall *call)
{
    return call->format == MS_FORMAT_CSV || call->format == MS_FORMAT_MARKDOWN;
}

static gboolean check_key(const char *key, const MsJson *fields, GError **error)
{
    ms_json_foreach(field, fields)
        if (g_strcmp0(key, ms_json_get_string(field, "name")) == 0)
            return TRUE;
    if (!key || (!ms_json_first(fields) && (g_str_equal(key, "text") || g_str_equal(key, "url"))))
        return TRUE;
    ms_error_set(error, MS_ERROR_USAGE, "usage", "--key %s names no --field", key);
    return ms_hint(error, "Add one, such as --field %s=@data-id", key);
}

MsCollection *ms_collection_new(MsCall *call, const MsJson *fields, MsRecording *recording,
                                GError **error)
{
    const char *key = ms_call_string(call, "key");
    const char *path = ms_call_string(call, "output");
    if (!check_key(key, fields, error))
        return NULL;
    if (path && is_table(call)) {
        ms_error_set(error, MS_ERROR_USAGE, "usage", "--output writes only lines of JSON");
        return NULL;
    }
    g_autoptr(MsCollection) collection = g_new0(MsCollection, 1);
    *collection = (MsCollection){call, fields, recording,
                                 g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    if (path && !(collection->file = ms_item_file_open(path, ms_call_flag(call, "resume"), fields,
                                                       key, collection->known, error)))
        return NULL;
    return g_steal_pointer(&collection);
}

void ms_collection_free(MsCollection *collection)
{
    g_clear_pointer(&collection->list, ms_list_free);
    g_clear_pointer(&collection->file, ms_item_file_close);
    g_hash_table_unref(collection->known);
    g_free(collection);
}

void ms_collection_start(MsCollection *collection, MsPage *page)
{
    const MsCall *call = collection->call;
    collection->list = ms_list_new(
        page, (MsListLayout){ms_call_string(call, "collect"), collection->fields,
                             ms_call_string(call, "next"), ms_call_string(call, "until")});
}

static gboolean take_item(MsJson *owned, gpointer data, GError **error)
{
    MsCollection *collection = data;
    MsCall *call = collection->call;
    g_autoptr(MsJson) item = owned;
    if (call->result)
        ms_json_append(call->result, g_steal_pointer(&item));
    else if (collection->file ? !ms_item_file_add(collection->file, item, error)
                              : !ms_call_emit(call, item, NULL, error))
        return FALSE;

    collection->count++;
    if (ms_deadline_passed(collection->next_progress)) {
        collection->next_progress = ms_deadline_in(PROGRESS_SECONDS);
        ms_host_progress(call->host, "collected %u", collection->count);
    }
    return ms_recording_catch_up(collection->recording, ms_deadline_in(MS_PAGE_SECONDS), error);
}

static void report(const MsCollection *collection, const MsHarvestReport *outcome,
                   const GError *failure)
{
    static const char *const reasons[] = {
        [MS_STALL_LIMIT] = "limit", [MS_STALL_END] = "end", [MS_STALL_NO_GROWTH] = "no_growth"};
    const char *reason = failure ? ms_error_get_reason(failure) : reasons[outcome->stall_reason];
    guint resumed = g_hash_table_size(collection->known);
    g_autoptr(MsJson) details =
        ms_json_build("{'items':%d,'resumed':%d,'steps':%d,'stall_reason':%s}", (int)outcome->items,
                      (int)resumed, (int)outcome->steps, reason);
    g_autofree char *text = g_strdup_printf("items=%u resumed=%u steps=%u stall_reason=%s",
                                            outcome->items, resumed, outcome->steps, reason);
    ms_host_progress(collection->call->host, "%s", "");
    if (!ms_error_is(failure, "closed_pipe") && !ms_error_is(failure, "bad_selector"))
        ms_call_report(collection->call, "collected", details, text);
}

gboolean ms_collection_run(MsCollection *collection, MsDeadline deadline, GError **error)
{
    MsCall *call = collection->call;
    if (!collection->file && (is_table(call) || !call->host->write))
        ms_call_return(call, ms_json_new_array());
    double patience =
        ms_call_value(call, "patience") ? ms_call_number(call, "patience") : PATIENCE_SECONDS;
    MsHarvest wanted = {
        .take = take_item,
        .data = collection,
        .key = ms_call_string(call, "key"),
        .known = collection->known,
        .limit = (guint)ms_call_number(call, "limit"),
        .patience = patience,
        .longest_wait = MAX(MS_PAGE_SECONDS, patience),
    };
    MsHarvestReport outcome;
    gboolean done = ms_list_harvest(collection->list, &wanted,
                                    ms_call_value(call, "timeout") ? deadline : MS_NO_DEADLINE,
                                    &outcome, error) &&
                    (!collection->file || ms_item_file_add(collection->file, NULL, error));
    report(collection, &outcome, *error);
    if (!done && outcome.items > 0)
        g_prefix_error(error, "after %u items: ", outcome.items);
    return done;
}
