#include "keeper/hold.h"

/* A page can open tabs without end. */
#define MAX_TABS 32
#define ABANDONED_SECONDS (30 * 60)

MsHold *ms_hold_new(MsRelay *relay, const char *name, MsHoldSettings settings)
{
    MsHold hold = {
        .relay = relay,
        .settings = settings,
        .name = g_strdup(name),
        .tabs = g_ptr_array_new_with_free_func((GDestroyNotify)ms_held_tab_free),
        .next_ref = 1,
        .passwords = ms_json_new_array(),
        .idle_seconds = ABANDONED_SECONDS,
    };
    return g_memdup2(&hold, sizeof hold);
}

void ms_hold_free(MsHold *hold)
{
    g_ptr_array_unref(hold->tabs);
    ms_json_free(hold->passwords);
    g_free(hold->name);
    g_free(hold);
}

static MsHeldTab *current_tab(const MsHold *hold)
{
    return hold->tabs->len > 0 ? hold->tabs->pdata[hold->tabs->len - 1] : NULL;
}

/* A pop-up does not become the current tab. */
static void add_tab(MsHold *hold, const char *popup)
{
    MsHeldTab *tab = ms_held_tab_new(hold->relay, popup, hold->settings);
    tab->number = ++hold->last_number;
    g_ptr_array_insert(hold->tabs, popup ? 0 : -1, tab);
    if (hold->tabs->len > MAX_TABS)
        tab->state = MS_HELD_TAB_ENDED;
}

static gboolean find_tab(const MsHold *hold, const MsJson *number, guint *index)
{
    for (*index = 0; *index < hold->tabs->len; ++*index)
        if (((MsHeldTab *)hold->tabs->pdata[*index])->number == (int)ms_json_number(number, 0))
            return TRUE;
    return FALSE;
}

static MsJson *describe_tab(const MsHold *hold, const MsHeldTab *tab)
{
    return ms_json_build("{'tab':%d,'targetId':%s,'sessionId':%s,'current':%i}", tab->number,
                         tab->target, tab->session, tab == current_tab(hold));
}

/* A tab behind another is hardly drawn. Where there is a person, the choice is theirs. */
static void show_current_tab(const MsHold *hold)
{
    const MsHeldTab *tab = current_tab(hold);
    if (tab && tab->session && hold->settings.placement == MS_HEADLESS_TAB)
        ms_relay_call(hold->relay, tab->session, NULL, NULL, "Page.bringToFront", "{}");
}

static void choose_tab(MsHold *hold, int id, const MsJson *params)
{
    const MsJson *number = ms_json_get(params, "tab");
    guint index = 0;
    if (ms_json_get_number(params, "expire", 0) > 0)
        hold->idle_seconds = ms_json_get_number(params, "expire", 0);
    hold->insecure |= ms_json_get_boolean(params, "insecure");
    if (ms_json_get_boolean(params, "newTab") ||
        (ms_json_get_boolean(params, "create") && !current_tab(hold)))
        add_tab(hold, NULL);
    else if (find_tab(hold, number, &index))
        g_ptr_array_add(hold->tabs, g_ptr_array_steal_index(hold->tabs, index));
    if (ms_json_number(number, 0) > 0)
        show_current_tab(hold);
    hold->awaited_call = id;
}

static MsJson *list_tabs(const MsHold *hold)
{
    MsJson *tabs = ms_json_new_array();
    for (int number = 1; number <= hold->last_number; number++)
        for (guint i = 0; i < hold->tabs->len; i++)
            if (((MsHeldTab *)hold->tabs->pdata[i])->number == number)
                ms_json_append(tabs, describe_tab(hold, hold->tabs->pdata[i]));
    return tabs;
}

static void remember(MsHold *hold, const MsJson *params)
{
    const MsJson *password = ms_json_get(params, "password");
    hold->next_ref = (int)ms_json_get_number(params, "nextRef", hold->next_ref);
    ms_json_foreach(known, hold->passwords)
        if (ms_json_equal(known, password))
            return;
    if (ms_json_string(password))
        ms_json_append(hold->passwords, ms_json_copy(password));
}

gboolean ms_hold_answer(MsHold *hold, int id, const char *method, const MsJson *params)
{
    MsHeldTab *tab = current_tab(hold);
    gboolean ready = tab && tab->state == MS_HELD_TAB_READY;
    g_autoptr(MsJson) result = ms_json_new_object();
    if (g_str_equal(method, "Keeper.hold")) {
        choose_tab(hold, id, params);
        return TRUE;
    }
    if (ready && g_str_equal(method, "Keeper.resume")) {
        ms_held_tab_lend(tab, hold->client);
    } else if (ready && g_str_equal(method, "Keeper.recall")) {
        ms_held_tab_recall_traffic(tab, hold->client);
    } else if (ready && g_str_equal(method, "Keeper.frames")) {
        ms_held_tab_list_frames(tab, result);
    } else if (g_str_equal(method, "Keeper.remember")) {
        remember(hold, params);
    } else if (g_str_equal(method, "Keeper.tabs")) {
        ms_json_set(result, "tabs", list_tabs(hold));
    } else if (g_str_equal(method, "Keeper.closeTab")) {
        g_ptr_array_set_size(hold->tabs, (int)hold->tabs->len - (tab != NULL));
        show_current_tab(hold);
    } else if (g_str_equal(method, "Keeper.close")) {
        g_ptr_array_set_size(hold->tabs, 0);
    } else {
        return FALSE;
    }
    ms_client_reply(hold->client, id, result);
    return TRUE;
}

void ms_hold_handle_event(MsHold *hold, const char *method, const MsJson *params)
{
    const MsJson *info = ms_json_get(params, "targetInfo");
    const char *opener =
        g_str_equal(method, "Target.targetCreated") ? ms_json_get_string(info, "openerId") : NULL;
    const char *destroyed = g_str_equal(method, "Target.targetDestroyed")
                                ? ms_json_get_string(params, "targetId")
                                : NULL;
    /* A step learns that its tab has closed from this, well before the target is destroyed. */
    const char *detached = g_str_equal(method, "Target.detachedFromTarget")
                               ? ms_json_get_string(params, "sessionId")
                               : NULL;
    for (guint i = 0; i < hold->tabs->len; i++) {
        MsHeldTab *tab = hold->tabs->pdata[i];
        if ((destroyed && g_strcmp0(tab->target, destroyed) == 0) ||
            (detached && g_strcmp0(tab->session, detached) == 0))
            tab->state = MS_HELD_TAB_ENDED;
        if (opener && g_strcmp0(tab->target, opener) == 0) {
            add_tab(hold, ms_json_get_string(info, "targetId"));
            return;
        }
    }
}

gboolean ms_hold_wants_download_event(const MsHold *hold, const char *method, const MsJson *params)
{
    if (!hold->downloading)
        return FALSE;
    for (guint i = 0; g_str_equal(method, "Browser.downloadWillBegin") && i < hold->tabs->len; i++)
        if (g_strcmp0(((MsHeldTab *)hold->tabs->pdata[i])->target,
                      ms_json_get_string(params, "frameId")) == 0)
            return TRUE;
    return g_str_equal(method, "Browser.downloadProgress");
}

static void announce(const MsHold *hold, MsHeldTab *tab)
{
    g_autoptr(GString) event = g_string_new(NULL);
    ms_json_write_format(event, "{'method':'Keeper.tabOpened','params':{'tab':%d}}", tab->number);
    tab->announced = TRUE;
    show_current_tab(hold);
    ms_client_tell(hold->client, event->str);
}

void ms_hold_advance(MsHold *hold)
{
    for (guint i = hold->tabs->len; i-- > 0;) {
        MsHeldTab *tab = hold->tabs->pdata[i];
        if (tab->state == MS_HELD_TAB_ENDED)
            g_ptr_array_remove_index(hold->tabs, i);
        else if (tab->state == MS_HELD_TAB_READY && !tab->announced && hold->client &&
                 !hold->awaited_call)
            announce(hold, tab);
    }
    const MsHeldTab *tab = current_tab(hold);
    if (!hold->awaited_call || (tab && tab->state != MS_HELD_TAB_READY))
        return;
    g_autoptr(MsJson) result = tab ? describe_tab(hold, tab) : ms_json_new_object();
    ms_json_set(result, "nextRef", ms_json_new_number(hold->next_ref));
    ms_json_set(result, "passwords", ms_json_copy(hold->passwords));
    ms_json_set(result, "insecure", ms_json_build("%i", hold->insecure));
    ms_json_set(result, "shared", ms_json_build("%i", hold->settings.shared));
    ms_client_reply(hold->client, hold->awaited_call, result);
    hold->awaited_call = 0;
}

void ms_hold_take_back(MsHold *hold)
{
    hold->client = NULL;
    hold->awaited_call = 0;
    hold->downloading = FALSE;
    hold->expiry = ms_deadline_in(hold->idle_seconds);
    for (guint i = 0; i < hold->tabs->len; i++)
        ms_held_tab_take_back(hold->tabs->pdata[i]);
}
