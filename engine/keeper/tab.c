#include "keeper/tab.h"

#include "base/text.h"
#include "base/url.h"
#include "keeper/protocol.h"

/* A page that spins never lets go; a new tab is then cheaper than waiting. */
#define CLEAN_SECONDS 2
/* How long a tab that only fetched keeps its document, for the next of a run of commands. */
#define REUSE_SECONDS 1
/* A renderer grows with every page that it has shown. */
#define MAX_USES 200

static void on_ready(const MsJson *result, gpointer data)
{
    MsPoolTab *tab = data;
    /* Its window may be closing, and a new tab would bring that back. The deadline decides. */
    if (!result && tab->in_window && tab->state == MS_POOL_TAB_CLEANING)
        return;
    if (tab->state == MS_POOL_TAB_OPENING || tab->state == MS_POOL_TAB_CLEANING)
        tab->state = result && !ms_json_get(result, "exceptionDetails") ? MS_POOL_TAB_IDLE
                                                                        : MS_POOL_TAB_SPOILED;
}

static char *parked_url(const MsPoolTab *tab)
{
    return tab->origin ? g_strconcat(tab->origin, MS_PARKED_PATH, NULL) : g_strdup("about:blank");
}

/* The page tells of its new document before the browser has taken it into the history, and a reset
 * in between leaves the old page there. A script's answer comes only afterwards. */
static void on_wiped(const MsJson *result, gpointer data)
{
    MsPoolTab *tab = data;
    if (result && !ms_json_get(result, "exceptionDetails") && tab->state == MS_POOL_TAB_CLEANING)
        ms_relay_call(tab->relay, tab->session, on_ready, tab, "Page.resetNavigationHistory", "{}");
    else
        on_ready(NULL, tab);
}

/* The old page's last handlers have run by now, so nothing can put these back. */
static void wipe(MsPoolTab *tab)
{
    ms_relay_call(tab->relay, tab->session, NULL, NULL, "Fetch.disable", "{}");
    ms_relay_call(tab->relay, tab->session, NULL, NULL, "Network.setBypassServiceWorker",
                  "{'bypass':false}");
    ms_relay_call(tab->relay, tab->session, on_wiped, tab, "Runtime.evaluate", "{'expression':%s}",
                  "if (location.pathname !== '" MS_PARKED_PATH "') throw 'not parked';"
                  "sessionStorage.clear(); window.name = ''");
}

static void on_parking(const MsJson *result, gpointer data)
{
    if (!result || ms_json_get(result, "errorText"))
        on_ready(NULL, data);
}

static void on_enabled(const MsJson *result, gpointer data)
{
    MsPoolTab *tab = data;
    if (!result || tab->state != MS_POOL_TAB_CLEANING) {
        on_ready(result, tab);
        return;
    }
    if (tab->renew_at) {
        /* Its client may have been killed with a request, or a navigation, under way. */
        ms_relay_call(tab->relay, tab->session, NULL, NULL, "Page.stopLoading", "{}");
        wipe(tab);
        return;
    }
    g_autofree char *url = parked_url(tab);
    ms_relay_call(tab->relay, tab->session, on_parking, tab, "Page.navigate", "{'url':%s}", url);
}

static void on_attached(const MsJson *result, gpointer data)
{
    MsPoolTab *tab = data;
    ms_text_assign(&tab->session, ms_json_get_string(result, "sessionId"));
    if (!tab->session) {
        on_ready(NULL, tab);
        return;
    }
    if (tab->state == MS_POOL_TAB_CLEANING && !tab->renew_at) {
        ms_relay_call(tab->relay, tab->session, NULL, NULL, "Network.enable", MS_NETWORK_OPTIONS);
        ms_relay_call(tab->relay, tab->session, NULL, NULL, "Network.setBypassServiceWorker",
                      "{'bypass':true}");
        ms_relay_call(tab->relay, tab->session, NULL, NULL, "Fetch.enable",
                      "{'patterns':[{'resourceType':'Document'}]}");
    }
    ms_relay_call(tab->relay, tab->session, on_enabled, tab, "Page.enable", "{}");
}

static void attach(MsPoolTab *tab)
{
    ms_relay_call(tab->relay, NULL, on_attached, tab, "Target.attachToTarget",
                  "{'targetId':%s,'flatten':true}", tab->target);
}

static void on_created(const MsJson *result, gpointer data)
{
    MsPoolTab *tab = data;
    tab->target = g_strdup(ms_json_get_string(result, "targetId"));
    if (tab->target)
        attach(tab);
    else
        on_ready(NULL, tab);
}

MsPoolTab *ms_pool_tab_open(MsRelay *relay, MsTabPlacement placement)
{
    MsPoolTab *tab = g_new0(MsPoolTab, 1);
    tab->relay = relay;
    tab->in_window = placement != MS_HEADLESS_TAB;
    tab->popups = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(MsJson) params = ms_tab_placement_params(placement);
    ms_relay_call(relay, NULL, on_created, tab, "Target.createTarget", "%p", params);
    return tab;
}

static void close_target(gpointer target, gpointer relay)
{
    ms_relay_call(relay, NULL, NULL, NULL, "Target.closeTarget", "{'targetId':%s}", (char *)target);
}

static void detach(MsPoolTab *tab)
{
    g_autofree char *session = g_steal_pointer(&tab->session);
    if (session)
        ms_relay_call(tab->relay, NULL, NULL, NULL, "Target.detachFromTarget", "{'sessionId':%s}",
                      session);
}

void ms_pool_tab_free(MsPoolTab *tab)
{
    ms_relay_forget(tab->relay, tab);
    g_ptr_array_foreach(tab->popups, close_target, tab->relay);
    if (tab->state == MS_POOL_TAB_SPOILED && tab->target)
        close_target(tab->target, tab->relay);
    else
        detach(tab);
    g_ptr_array_unref(tab->popups);
    g_free(tab->target);
    g_free(tab->session);
    g_free(tab->asked_origin);
    g_free(tab->origin);
    g_free(tab);
}

void ms_pool_tab_lend(MsPoolTab *tab, MsClient *client, int id, const char *origin)
{
    tab->state = MS_POOL_TAB_LENT;
    tab->client = client;
    tab->documents = 0;
    tab->uses++;
    ms_text_assign(&tab->asked_origin, origin);
    ms_relay_lend_session(tab->relay, tab->session, client);

    g_autofree char *url = parked_url(tab);
    g_autoptr(MsJson) lease =
        ms_json_build("{'targetId':%s,'sessionId':%s,'url':%s}", tab->target, tab->session, url);
    ms_client_reply(client, id, lease);
}

/* A session's scripts, overrides and listeners all end with it. */
static void clean(MsPoolTab *tab)
{
    tab->state = MS_POOL_TAB_CLEANING;
    tab->clean_by = ms_deadline_in(CLEAN_SECONDS);
    detach(tab);
    attach(tab);
}

void ms_pool_tab_take_back(MsPoolTab *tab)
{
    tab->client = NULL;
    if (tab->state != MS_POOL_TAB_LENT)
        return;
    if (tab->beyond_cleaning || !tab->origin || tab->uses >= MAX_USES) {
        tab->state = MS_POOL_TAB_SPOILED;
        return;
    }
    tab->renew_at = tab->documents == 0 ? ms_deadline_in(REUSE_SECONDS) : 0;
    clean(tab);
}

MsDeadline ms_pool_tab_advance(MsPoolTab *tab)
{
    if (tab->state == MS_POOL_TAB_IDLE && tab->renew_at) {
        if (!ms_deadline_passed(tab->renew_at))
            return tab->renew_at;
        tab->renew_at = 0;
        clean(tab);
    }
    if (tab->state == MS_POOL_TAB_CLEANING && ms_deadline_passed(tab->clean_by))
        tab->state = MS_POOL_TAB_SPOILED;
    return tab->state == MS_POOL_TAB_CLEANING ? tab->clean_by : MS_NO_DEADLINE;
}

static void on_navigated(MsPoolTab *tab, const MsJson *frame)
{
    gboolean top = !ms_json_get(frame, "parentId");
    const char *url = ms_json_get_string(frame, "url");
    g_autofree char *parked = parked_url(tab);
    g_autofree char *origin = ms_url_origin(url);
    gboolean at_rest = top && g_strcmp0(url, parked) == 0;

    if (tab->state == MS_POOL_TAB_CLEANING && at_rest) {
        wipe(tab);
    } else if (tab->state == MS_POOL_TAB_IDLE && !at_rest) {
        tab->state = MS_POOL_TAB_LOST;
    } else if (tab->state == MS_POOL_TAB_LENT && top && tab->documents++ == 0) {
        ms_text_assign(&tab->origin, origin);
    } else if ((top || origin) && g_strcmp0(origin, tab->origin) != 0) {
        tab->beyond_cleaning = TRUE;
    }
}

void ms_pool_tab_handle_event(MsPoolTab *tab, const char *method, const MsJson *params)
{
    gboolean cleaning = tab->state == MS_POOL_TAB_CLEANING;
    if (g_str_equal(method, "Page.frameNavigated")) {
        on_navigated(tab, ms_json_get(params, "frame"));
    } else if (g_str_equal(method, "Page.frameDetached")) {
        /* That is how a frame from another site shows: it moves to a process of its own. */
        tab->beyond_cleaning |= g_strcmp0(ms_json_get_string(params, "reason"), "swap") == 0;
    } else if (g_str_equal(method, "Inspector.targetCrashed")) {
        tab->state = MS_POOL_TAB_SPOILED;
    } else if (g_str_equal(method, "Fetch.requestPaused") && cleaning) {
        ms_relay_call(tab->relay, tab->session, NULL, NULL, "Fetch.fulfillRequest",
                      MS_PARKED_RESPONSE, ms_json_get_string(params, "requestId"));
    } else if (g_str_equal(method, "Page.javascriptDialogOpening") && cleaning) {
        ms_relay_call(tab->relay, tab->session, NULL, NULL, "Page.handleJavaScriptDialog",
                      "{'accept':%i}",
                      g_strcmp0(ms_json_get_string(params, "type"), "beforeunload") == 0);
    }
    if (cleaning && tab->beyond_cleaning)
        tab->state = MS_POOL_TAB_SPOILED;
}
