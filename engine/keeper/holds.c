#include "keeper/holds.h"

#include "base/file.h"
#include "keeper/hold.h"

typedef struct {
    MsClient *client;
    int id;
    MsJson *params;
} HoldWaiter;

struct MsHolds {
    MsRelay *relay;
    MsHoldSettings settings;
    GPtrArray *all;
    GArray *waiters;
    gboolean had_any;
    char *downloads; /* the folder that they go to, while any session wants one */
};

static void waiter_clear(HoldWaiter *waiter)
{
    ms_json_free(waiter->params);
}

MsHolds *ms_holds_new(MsRelay *relay, MsHoldSettings settings)
{
    MsHolds holds = {
        .relay = relay,
        .settings = settings,
        .all = g_ptr_array_new_with_free_func((GDestroyNotify)ms_hold_free),
        .waiters = g_array_new(FALSE, FALSE, sizeof(HoldWaiter)),
    };
    g_array_set_clear_func(holds.waiters, (GDestroyNotify)waiter_clear);
    return g_memdup2(&holds, sizeof holds);
}

void ms_holds_free(MsHolds *holds)
{
    g_ptr_array_unref(holds->all);
    g_array_unref(holds->waiters);
    g_free(holds->downloads);
    g_free(holds);
}

static MsHold *held_by(const MsHolds *holds, const MsClient *client)
{
    for (guint i = 0; i < holds->all->len; i++)
        if (((MsHold *)holds->all->pdata[i])->client == client)
            return holds->all->pdata[i];
    return NULL;
}

static MsHold *named(MsHolds *holds, const char *name)
{
    for (guint i = 0; i < holds->all->len; i++)
        if (g_strcmp0(((MsHold *)holds->all->pdata[i])->name, name) == 0)
            return holds->all->pdata[i];
    MsHold *hold = ms_hold_new(holds->relay, name, holds->settings);
    g_ptr_array_add(holds->all, hold);
    holds->had_any = TRUE;
    return hold;
}

/* The setting is the whole browser's, so sessions share one folder. Files are named by their id. */
static void allow_downloads(MsHolds *holds, MsHold *hold, int id, const char *folder)
{
    if (!holds->downloads) {
        holds->downloads = g_strdup(folder);
        ms_relay_call(holds->relay, NULL, NULL, NULL, "Browser.setDownloadBehavior",
                      "{'behavior':'allowAndName','downloadPath':%s,'eventsEnabled':true}", folder);
    }
    hold->downloading = TRUE;
    g_autoptr(MsJson) result = ms_json_new_object();
    ms_client_reply(hold->client, id, result);
}

static void end_downloads(MsHolds *holds)
{
    for (guint i = 0; i < holds->all->len; i++)
        if (((MsHold *)holds->all->pdata[i])->downloading)
            return;
    ms_relay_call(holds->relay, NULL, NULL, NULL, "Browser.setDownloadBehavior", "{'behavior':%s}",
                  holds->settings.shared ? "default" : "deny");
    ms_file_remove(holds->downloads, NULL);
    g_clear_pointer(&holds->downloads, g_free);
}

gboolean ms_holds_answer(MsHolds *holds, MsClient *client, int id, const char *method,
                         const MsJson *params)
{
    MsHold *hold = held_by(holds, client);
    const char *folder = ms_json_get_string(params, "folder");
    if (hold && folder && g_str_equal(method, "Keeper.download"))
        allow_downloads(holds, hold, id, folder);
    else if (!hold && g_str_equal(method, "Keeper.hold"))
        g_array_append_vals(holds->waiters, &(HoldWaiter){client, id, ms_json_copy(params)}, 1);
    else
        return hold && ms_hold_answer(hold, id, method, params);
    return TRUE;
}

void ms_holds_release(MsHolds *holds, MsClient *client)
{
    for (guint i = holds->waiters->len; i-- > 0;)
        if (g_array_index(holds->waiters, HoldWaiter, i).client == client)
            g_array_remove_index(holds->waiters, i);
    MsHold *hold = held_by(holds, client);
    if (!hold)
        return;
    ms_hold_take_back(hold);
    if (holds->downloads)
        end_downloads(holds);
}

static void on_browser_event(const MsHolds *holds, const MsRelayEvent *event)
{
    g_autofree char *text = g_strndup(event->text, event->length);
    g_autoptr(MsJson) message = ms_json_parse(text, -1, MS_JSON_LENIENT, NULL);
    for (guint i = 0; i < holds->all->len; i++) {
        MsHold *hold = holds->all->pdata[i];
        if (g_str_has_prefix(event->method, "Target."))
            ms_hold_handle_event(hold, event->method, ms_json_get(message, "params"));
        else if (ms_hold_wants_download_event(hold, event->method, ms_json_get(message, "params")))
            ms_client_tell(hold->client, text);
    }
}

gboolean ms_holds_overhear(MsHolds *holds, const MsRelayEvent *event)
{
    if (holds->all->len > 0 && !*event->session) {
        on_browser_event(holds, event);
        return FALSE;
    }
    gboolean dealt_with = FALSE;
    for (guint i = 0; i < holds->all->len; i++) {
        GPtrArray *tabs = ((MsHold *)holds->all->pdata[i])->tabs;
        for (guint t = 0; t < tabs->len; t++)
            dealt_with |= ms_held_tab_overhear(tabs->pdata[t], event);
    }
    return dealt_with;
}

static void serve_waiters(MsHolds *holds)
{
    for (guint i = 0; i < holds->waiters->len;) {
        const HoldWaiter *waiter = &g_array_index(holds->waiters, HoldWaiter, i);
        MsHold *hold = named(holds, ms_json_get_string(waiter->params, "name"));
        if (hold->client) {
            i++;
            continue;
        }
        /* A tab that has just ended must not pass for one to open a page in. */
        ms_hold_advance(hold);
        hold->client = waiter->client;
        ms_hold_answer(hold, waiter->id, "Keeper.hold", waiter->params);
        g_array_remove_index(holds->waiters, i);
    }
}

MsDeadline ms_holds_advance(MsHolds *holds)
{
    MsDeadline next = MS_NO_DEADLINE;
    serve_waiters(holds);
    for (guint i = holds->all->len; i-- > 0;) {
        MsHold *hold = holds->all->pdata[i];
        ms_hold_advance(hold);
        if (!hold->client && (hold->tabs->len == 0 || ms_deadline_passed(hold->expiry)))
            g_ptr_array_remove_index(holds->all, i);
        else if (!hold->client)
            next = MIN(next, hold->expiry);
    }
    return next;
}

guint ms_holds_count(const MsHolds *holds)
{
    return holds->all->len;
}

gboolean ms_holds_are_over(const MsHolds *holds)
{
    return holds->had_any && holds->all->len == 0;
}
