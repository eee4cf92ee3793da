#include "keeper/holds.h"

#include "keeper/downloads.h"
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
    MsDownloads *downloads;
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
        .downloads = ms_downloads_new(relay, settings.shared),
    };
    g_array_set_clear_func(holds.waiters, (GDestroyNotify)waiter_clear);
    return g_memdup2(&holds, sizeof holds);
}

void ms_holds_free(MsHolds *holds)
{
    g_ptr_array_unref(holds->all);
    g_array_unref(holds->waiters);
    ms_downloads_free(holds->downloads);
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

static void allow_downloads(MsHolds *holds, MsHold *hold, int id, const char *folder)
{
    ms_downloads_divert(holds->downloads, folder);
    hold->downloading = TRUE;
    g_autoptr(MsJson) result = ms_json_new_object();
    ms_client_reply(hold->client, id, result);
}

static void end_downloads(MsHolds *holds)
{
    for (guint i = 0; i < holds->all->len; i++)
        if (((MsHold *)holds->all->pdata[i])->downloading)
            return;
    ms_downloads_restore(holds->downloads);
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
    end_downloads(holds);
}

static void on_browser_event(const MsHolds *holds, const MsRelayEvent *event)
{
    g_autofree char *text = g_strndup(event->text, event->length);
    g_autoptr(MsJson) message = ms_json_parse(text, -1, MS_JSON_LENIENT, NULL);
    const MsJson *params = ms_json_get(message, "params");
    for (guint i = 0; i < holds->all->len; i++) {
        MsHold *hold = holds->all->pdata[i];
        if (g_str_has_prefix(event->method, "Target."))
            ms_hold_handle_event(hold, event->method, params);
        if (!ms_hold_wants_download_event(hold, event->method, params))
            continue;
        ms_client_tell(hold->client, text);
        if (g_str_equal(event->method, "Browser.downloadWillBegin"))
            ms_downloads_claim(holds->downloads, params);
    }
    ms_downloads_handle_event(holds->downloads, event->method, params);
}

/* Only the tab's own event says whose a frame's download is. */
static void claim_download(const MsHolds *holds, const MsHeldTab *tab, const MsRelayEvent *event)
{
    if (!g_str_equal(event->method, "Page.downloadWillBegin") ||
        !ms_held_tab_has_session(tab, event->session))
        return;
    g_autoptr(MsJson) message =
        ms_json_parse(event->text, (gssize)event->length, MS_JSON_LENIENT, NULL);
    ms_downloads_claim(holds->downloads, ms_json_get(message, "params"));
}

gboolean ms_holds_overhear(MsHolds *holds, const MsRelayEvent *event)
{
    if (holds->had_any && !*event->session) {
        on_browser_event(holds, event);
        return FALSE;
    }
    gboolean dealt_with = FALSE;
    for (guint i = 0; i < holds->all->len; i++) {
        const MsHold *hold = holds->all->pdata[i];
        for (guint t = 0; t < hold->tabs->len; t++) {
            if (hold->downloading)
                claim_download(holds, hold->tabs->pdata[t], event);
            dealt_with |= ms_held_tab_overhear(hold->tabs->pdata[t], event);
        }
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
