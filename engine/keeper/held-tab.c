#include "keeper/held-tab.h"

#include "base/file.h"
#include "base/text.h"
#include "keeper/protocol.h"

#define KEPT_ALERTS 5
#define KEPT_TRAFFIC MS_MIB

/* Keeper.dialog and the like look to a client as if the tab had sent them. */
static char *event_text(const MsHeldTab *tab, const char *method, const MsJson *params)
{
    GString *text = g_string_new(NULL);
    ms_json_write_format(text, "{'method':%s,'params':%p,'sessionId':%s}", method, params,
                         tab->session);
    return g_string_free(text, FALSE);
}

/* A pop-up may have shown its first document before we could listen. */
static void on_frame_tree(const MsJson *result, gpointer data)
{
    MsHeldTab *tab = data;
    const MsJson *frame = ms_json_get(ms_json_get(result, "frameTree"), "frame");
    g_autoptr(MsJson) params = ms_json_build("{'frame':%p}", frame);
    if (frame && !tab->facts[MS_FACT_DOCUMENT])
        tab->facts[MS_FACT_DOCUMENT] = event_text(tab, "Page.frameNavigated", params);
    if (tab->state == MS_HELD_TAB_OPENING)
        tab->state = MS_HELD_TAB_READY;
}

/* Nothing could close the system's own dialog. */
static void intercept_choosers(const MsHeldTab *tab, const char *session, gboolean intercept)
{
    ms_relay_call(tab->relay, session, NULL, NULL, "Page.setInterceptFileChooserDialog",
                  "{'enabled':%i}", intercept);
}

static void enable(const MsHeldTab *tab, const char *session)
{
    ms_relay_call(tab->relay, session, NULL, NULL, "Page.enable", "{}");
    ms_relay_call(tab->relay, session, NULL, NULL, "Network.enable", MS_NETWORK_OPTIONS);
    ms_relay_call(tab->relay, session, NULL, NULL, "Target.setAutoAttach",
                  "{'autoAttach':true,'waitForDebuggerOnStart':false,'flatten':true,"
                  "'filter':[{'type':'iframe'}]}");
    intercept_choosers(tab, session, !tab->settings.shared || tab->client);
}

static void on_attached(const MsJson *result, gpointer data)
{
    MsHeldTab *tab = data;
    tab->session = g_strdup(ms_json_get_string(result, "sessionId"));
    if (!tab->session) {
        tab->state = MS_HELD_TAB_ENDED;
        return;
    }
    enable(tab, tab->session);
    ms_relay_call(tab->relay, tab->session, on_frame_tree, tab, "Page.getFrameTree", "{}");
}

static void attach(MsHeldTab *tab, const char *target)
{
    tab->target = g_strdup(target);
    ms_relay_call(tab->relay, NULL, on_attached, tab, "Target.attachToTarget",
                  "{'targetId':%s,'flatten':true}", target);
}

static void on_created(const MsJson *result, gpointer data)
{
    attach(data, ms_json_get_string(result, "targetId"));
}

MsHeldTab *ms_held_tab_new(MsRelay *relay, const char *target, MsHoldSettings settings)
{
    MsHeldTab *tab = g_new0(MsHeldTab, 1);
    tab->relay = relay;
    tab->settings = settings;
    tab->announced = !target;
    tab->frames = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(MsJson) params = ms_tab_placement_params(settings.placement);
    if (target)
        attach(tab, target);
    else
        ms_relay_call(relay, NULL, on_created, tab, "Target.createTarget", "%p", params);
    return tab;
}

static void forget_facts(MsHeldTab *tab)
{
    for (int i = 0; i < MS_FACTS; i++)
        g_clear_pointer(&tab->facts[i], g_free);
}

void ms_held_tab_free(MsHeldTab *tab)
{
    ms_relay_forget(tab->relay, tab);
    if (tab->target)
        ms_relay_call(tab->relay, NULL, NULL, NULL, "Target.closeTarget", "{'targetId':%s}",
                      tab->target);
    forget_facts(tab);
    g_queue_clear_full(&tab->alerts, g_free);
    g_queue_clear_full(&tab->traffic, g_free);
    g_hash_table_unref(tab->frames);
    g_free(tab->target);
    g_free(tab->session);
    g_free(tab);
}

static void tell(gpointer text, gpointer client)
{
    if (text)
        ms_client_tell(client, text);
}

static void lend_session(gpointer session, G_GNUC_UNUSED gpointer frame, gpointer data)
{
    const MsHeldTab *tab = data;
    ms_relay_lend_session(tab->relay, session, tab->client);
    if (tab->settings.shared)
        intercept_choosers(tab, session, TRUE);
}

void ms_held_tab_lend(MsHeldTab *tab, MsClient *client)
{
    /* Not earlier: in a pop-up that is still opening, this crashes the headless shell. */
    if (!tab->focused)
        ms_relay_call(tab->relay, tab->session, NULL, NULL, "Emulation.setFocusEmulationEnabled",
                      "{'enabled':true}");
    tab->focused = TRUE;
    tab->client = client;
    lend_session(tab->session, NULL, tab);
    g_hash_table_foreach(tab->frames, lend_session, tab);
    g_queue_foreach(&tab->alerts, tell, client);
    g_queue_clear_full(&tab->alerts, g_free);
    for (int i = 0; i < MS_FACTS; i++)
        tell(tab->facts[i], client);
}

static void leave_choosers_to_person(gpointer session, G_GNUC_UNUSED gpointer frame, gpointer tab)
{
    intercept_choosers(tab, session, FALSE);
}

void ms_held_tab_take_back(MsHeldTab *tab)
{
    if (tab->client && tab->settings.shared) {
        intercept_choosers(tab, tab->session, FALSE);
        g_hash_table_foreach(tab->frames, leave_choosers_to_person, tab);
    }
    tab->client = NULL;
}

void ms_held_tab_recall_traffic(const MsHeldTab *tab, MsClient *client)
{
    for (const GList *event = tab->traffic.head; event; event = event->next) {
        g_autofree char *wrapped = g_strconcat(
            "{\"method\":\"Keeper.recalled\",\"params\":{\"event\":", event->data, "}}", NULL);
        tell(wrapped, client);
    }
}

void ms_held_tab_list_frames(const MsHeldTab *tab, MsJson *sessions)
{
    GHashTableIter frames;
    gpointer session = NULL;
    gpointer id = NULL;
    g_hash_table_iter_init(&frames, tab->frames);
    while (g_hash_table_iter_next(&frames, &session, &id))
        ms_json_set(sessions, id, ms_json_new_string(session));
}

static void drop_oldest_traffic(MsHeldTab *tab)
{
    g_autofree char *oldest = g_queue_pop_head(&tab->traffic);
    tab->traffic_size -= strlen(oldest);
}

static void keep_traffic(MsHeldTab *tab, const MsRelayEvent *event)
{
    g_queue_push_tail(&tab->traffic, g_strndup(event->text, event->length));
    tab->traffic_size += event->length;
    while (tab->traffic_size > KEPT_TRAFFIC)
        drop_oldest_traffic(tab);
}

static void keep_fact(MsHeldTab *tab, MsFact fact, const MsRelayEvent *event)
{
    g_free(tab->facts[fact]);
    tab->facts[fact] = g_strndup(event->text, event->length);
}

static void on_document(MsHeldTab *tab, const MsJson *frame, const MsRelayEvent *event)
{
    const char *loader = ms_json_get_string(frame, "loaderId");
    forget_facts(tab);
    keep_fact(tab, MS_FACT_DOCUMENT, event);
    while (loader && tab->traffic.head && !strstr(tab->traffic.head->data, loader))
        drop_oldest_traffic(tab);
}

/* One that only tells something must not stop the page until the next command. */
static void on_dialog(MsHeldTab *tab, const MsJson *params)
{
    const char *type = ms_json_get_string(params, "type");
    gboolean alert = g_strcmp0(type, "alert") == 0;
    gboolean asks = !alert && g_strcmp0(type, "beforeunload") != 0;
    gboolean left_to_person = tab->settings.shared && !tab->client;
    gboolean open = asks || left_to_person;
    g_autoptr(MsJson) dialog = ms_json_build(
        "{'type':%s,'message':%s,'open':%i,'url':%s,'defaultPrompt':%s}", type,
        ms_json_get_string(params, "message"), open, ms_json_get_string(params, "url"),
        ms_json_get_string(params, "defaultPrompt"));
    g_autofree char *text = event_text(tab, "Keeper.dialog", dialog);
    if (open)
        ms_text_assign(&tab->facts[MS_FACT_DIALOG], text);
    else
        ms_relay_call(tab->relay, tab->session, NULL, NULL, "Page.handleJavaScriptDialog",
                      "{'accept':true}");

    if (tab->client)
        tell(text, tab->client);
    else if (!open && tab->alerts.length < KEPT_ALERTS)
        g_queue_push_tail(&tab->alerts, g_steal_pointer(&text));
    if (open && tab->state == MS_HELD_TAB_OPENING)
        tab->state = MS_HELD_TAB_READY;
}

static gboolean is_main_frame(const MsHeldTab *tab, const MsJson *holder, const char *key)
{
    return g_strcmp0(ms_json_get_string(holder, key), tab->target) == 0;
}

static void on_own_event(MsHeldTab *tab, const MsRelayEvent *event, const MsJson *params)
{
    const char *method = event->method;
    const MsJson *frame = ms_json_get(params, "frame");
    const MsJson *world = ms_json_get(ms_json_get(params, "context"), "auxData");
    const char *world_name = ms_json_get_string(ms_json_get(params, "context"), "name");
    if (g_str_equal(method, "Page.frameNavigated") && is_main_frame(tab, frame, "id"))
        on_document(tab, frame, event);
    else if (g_str_equal(method, "Page.navigatedWithinDocument") &&
             is_main_frame(tab, params, "frameId"))
        keep_fact(tab, MS_FACT_URL, event);
    else if (is_main_frame(tab, world, "frameId") && ms_json_get_boolean(world, "isDefault"))
        keep_fact(tab, MS_FACT_PAGE_CONTEXT, event);
    else if (is_main_frame(tab, world, "frameId") && g_strcmp0(world_name, MS_PAGE_WORLD) == 0)
        keep_fact(tab, MS_FACT_HELPER_CONTEXT, event);
    else if (g_str_equal(method, "Page.javascriptDialogOpening"))
        on_dialog(tab, params);
    else if (g_str_equal(method, "Page.javascriptDialogClosed"))
        g_clear_pointer(&tab->facts[MS_FACT_DIALOG], g_free);
    else if (g_str_equal(method, "Page.downloadWillBegin") && !tab->client &&
             tab->alerts.length < KEPT_ALERTS)
        g_queue_push_tail(&tab->alerts, g_strndup(event->text, event->length));
    else if (g_str_equal(method, "Inspector.targetCrashed"))
        tab->state = MS_HELD_TAB_ENDED;
}

gboolean ms_held_tab_has_session(const MsHeldTab *tab, const char *session)
{
    return g_strcmp0(session, tab->session) == 0 || g_hash_table_contains(tab->frames, session);
}

gboolean ms_held_tab_overhear(MsHeldTab *tab, const MsRelayEvent *event)
{
    static const char *const traffic[] = {"Network.requestWillBeSent", "Network.responseReceived",
                                          "Network.loadingFinished", "Network.loadingFailed", NULL};
    if (!ms_held_tab_has_session(tab, event->session))
        return FALSE;
    if (g_strv_contains(traffic, event->method))
        keep_traffic(tab, event);
    if (g_str_has_prefix(event->method, "Network."))
        return FALSE;

    g_autoptr(MsJson) message =
        ms_json_parse(event->text, (gssize)event->length, MS_JSON_LENIENT, NULL);
    const MsJson *params = ms_json_get(message, "params");
    const char *child = ms_json_get_string(params, "sessionId");
    const char *frame = ms_json_get_string(ms_json_get(params, "targetInfo"), "targetId");
    if (child && frame && g_str_equal(event->method, "Target.attachedToTarget")) {
        g_hash_table_insert(tab->frames, g_strdup(child), g_strdup(frame));
        enable(tab, child);
    } else if (child && g_str_equal(event->method, "Target.detachedFromTarget")) {
        g_hash_table_remove(tab->frames, child);
    } else if (g_strcmp0(event->session, tab->session) == 0) {
        on_own_event(tab, event, params);
    }
    return g_str_equal(event->method, "Page.javascriptDialogOpening");
}
