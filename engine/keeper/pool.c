#include "keeper/pool.h"

#include "keeper/protocol.h"
#include "keeper/tab.h"

#define MAX_IDLE_TABS 4
/* About what a new tab costs. While tabs come back faster than this, waiting for one is cheaper. */
#define OPENING_SECONDS 0.15
/* The headless shell has no pop-up blocker. */
#define MAX_POPUPS 4

const char *const ms_pool_events[] = {
    "Target.targetCreated",         "Target.targetDestroyed",
    "Inspector.targetCrashed",      "Page.frameNavigated",
    "Page.javascriptDialogOpening", "Page.frameDetached",
    "Fetch.requestPaused",          NULL,
};

typedef struct {
    MsClient *client;
    int id;
    char *origin;
} Waiter;

struct MsPool {
    MsRelay *relay;
    MsTabPlacement placement;
    GPtrArray *tabs; /* the one lent longest ago first */
    GArray *waiters;
    MsDeadline flowing_until; /* 0 unless a tab has just been lent again */
    GHashTable *pages;        /* the target of every tab in the browser */
    GHashTable *closing; /* those that we have closed, which can open pop-ups until they are gone */
    gboolean had_pages;
    gboolean listed; /* the tabs from before this keeper have all been announced */
};

static void waiter_clear(Waiter *waiter)
{
    g_free(waiter->origin);
}

static void on_listed(G_GNUC_UNUSED const MsJson *result, gpointer pool)
{
    ((MsPool *)pool)->listed = TRUE;
}

MsPool *ms_pool_new(MsRelay *relay, MsTabPlacement placement, gboolean warm)
{
    MsPool *pool = g_new0(MsPool, 1);
    pool->relay = relay;
    pool->placement = placement;
    pool->tabs = g_ptr_array_new_with_free_func((GDestroyNotify)ms_pool_tab_free);
    pool->waiters = g_array_new(FALSE, FALSE, sizeof(Waiter));
    g_array_set_clear_func(pool->waiters, (GDestroyNotify)waiter_clear);
    pool->pages = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    pool->closing = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    ms_relay_call(relay, NULL, on_listed, pool, "Target.setDiscoverTargets",
                  "{'discover':true,'filter':[{'type':'page'}]}");
    if (warm)
        g_ptr_array_add(pool->tabs, ms_pool_tab_open(relay, placement));
    return pool;
}

void ms_pool_free(MsPool *pool)
{
    g_ptr_array_unref(pool->tabs);
    g_array_unref(pool->waiters);
    g_hash_table_unref(pool->pages);
    g_hash_table_unref(pool->closing);
    g_free(pool);
}

static guint count_in_state(const MsPool *pool, MsPoolTabState state)
{
    guint count = 0;
    for (guint i = 0; i < pool->tabs->len; i++)
        count += ((MsPoolTab *)pool->tabs->pdata[i])->state == state;
    return count;
}

/* Higher is better; 0 will not do. A tab on the same origin has the site's process warm, which is
 * worth more than the moment that its cleaning still takes. */
static int fitness(const MsPoolTab *tab, const char *origin)
{
    gboolean warm = origin && (g_strcmp0(tab->origin, origin) == 0 ||
                               g_strcmp0(tab->asked_origin, origin) == 0);
    if (tab->state == MS_POOL_TAB_IDLE)
        return warm ? 5 : tab->origin ? 2 : 3;
    if (tab->state == MS_POOL_TAB_CLEANING)
        return warm ? 4 : 0;
    return tab->state == MS_POOL_TAB_OPENING;
}

static gboolean may_grow(const MsPool *pool)
{
    return count_in_state(pool, MS_POOL_TAB_OPENING) == 0 &&
           (pool->tabs->len < MAX_IDLE_TABS || !pool->flowing_until);
}

/* The best tab that is not `promised`, perhaps a new one; or NULL to wait for what comes. */
static MsPoolTab *find_tab(MsPool *pool, const char *origin, GHashTable *promised)
{
    MsPoolTab *best = NULL;
    int best_fitness = 0;
    for (guint i = 0; i < pool->tabs->len; i++) {
        MsPoolTab *tab = pool->tabs->pdata[i];
        if (fitness(tab, origin) > best_fitness && !g_hash_table_contains(promised, tab))
            best_fitness = fitness(best = tab, origin);
    }
    /* While there is room, another site's warm tab is left to that site. */
    if (best_fitness == 2 ? pool->tabs->len < MAX_IDLE_TABS : !best_fitness && may_grow(pool))
        g_ptr_array_add(pool->tabs, best = ms_pool_tab_open(pool->relay, pool->placement));
    return best;
}

/* Gives each waiter, in order, the best tab that no earlier one is counting on. */
static void serve_waiters(MsPool *pool)
{
    g_autoptr(GHashTable) promised = g_hash_table_new(NULL, NULL);
    for (guint w = 0; w < pool->waiters->len;) {
        const Waiter *waiter = &g_array_index(pool->waiters, Waiter, w);
        MsPoolTab *best = find_tab(pool, waiter->origin, promised);
        if (!best || best->state != MS_POOL_TAB_IDLE) {
            g_hash_table_add(promised, best);
            w++;
            continue;
        }
        guint index = 0;
        g_ptr_array_find(pool->tabs, best, &index);
        g_ptr_array_add(pool->tabs, g_ptr_array_steal_index(pool->tabs, index));
        if (best->uses > 0)
            pool->flowing_until = ms_deadline_in(OPENING_SECONDS);
        ms_pool_tab_lend(best, waiter->client, waiter->id, waiter->origin);
        g_array_remove_index(pool->waiters, w);
    }
}

/* While it closes, it would pass for somebody else's. */
static void forget_page(gpointer target, gpointer data)
{
    MsPool *pool = data;
    if (g_hash_table_remove(pool->pages, target))
        g_hash_table_add(pool->closing, g_strdup(target));
}

static void drop_unusable_tabs(MsPool *pool)
{
    guint idle = count_in_state(pool, MS_POOL_TAB_IDLE);
    for (guint i = 0; i < pool->tabs->len;) {
        MsPoolTab *tab = pool->tabs->pdata[i];
        if (tab->state == MS_POOL_TAB_IDLE && idle-- > MAX_IDLE_TABS + pool->waiters->len)
            tab->state = MS_POOL_TAB_SPOILED;
        if (tab->client || (tab->state != MS_POOL_TAB_SPOILED && tab->state != MS_POOL_TAB_LOST)) {
            i++;
            continue;
        }
        if (!tab->target && pool->waiters->len > 0) {
            const Waiter *first = &g_array_index(pool->waiters, Waiter, 0);
            ms_client_refuse(first->client, first->id, "it cannot open a tab");
            g_array_remove_index(pool->waiters, 0);
        }
        /* The next one opens first, so that the window is never closed. */
        if (tab->state == MS_POOL_TAB_SPOILED && tab->target && pool->tabs->len == 1)
            g_ptr_array_add(pool->tabs, ms_pool_tab_open(pool->relay, pool->placement));
        if (tab->state == MS_POOL_TAB_SPOILED && tab->target)
            forget_page(tab->target, pool);
        g_ptr_array_foreach(tab->popups, forget_page, pool);
        g_ptr_array_remove_index(pool->tabs, i);
    }
}

MsDeadline ms_pool_advance(MsPool *pool)
{
    MsDeadline next = MS_NO_DEADLINE;
    for (guint i = 0; i < pool->tabs->len; i++) {
        MsDeadline due = ms_pool_tab_advance(pool->tabs->pdata[i]);
        next = MIN(next, due);
    }
    drop_unusable_tabs(pool);
    if (ms_deadline_passed(pool->flowing_until))
        pool->flowing_until = 0;
    serve_waiters(pool);
    return pool->flowing_until && pool->waiters->len > 0 ? MIN(next, pool->flowing_until) : next;
}

void ms_pool_lease(MsPool *pool, MsClient *client, int id, const char *origin)
{
    g_array_append_vals(pool->waiters, &(Waiter){client, id, g_strdup(origin)}, 1);
}

void ms_pool_release(MsPool *pool, MsClient *client)
{
    for (guint i = pool->waiters->len; i-- > 0;)
        if (g_array_index(pool->waiters, Waiter, i).client == client)
            g_array_remove_index(pool->waiters, i);
    for (guint i = 0; i < pool->tabs->len; i++)
        if (((MsPoolTab *)pool->tabs->pdata[i])->client == client)
            ms_pool_tab_take_back(pool->tabs->pdata[i]);
}

static gboolean has_popup(const MsPoolTab *tab, const char *target, guint *index)
{
    return g_ptr_array_find_with_equal_func(tab->popups, target, g_str_equal, index);
}

static MsPoolTab *find_family(const MsPool *pool, const char *target)
{
    for (guint i = 0; target && i < pool->tabs->len; i++) {
        MsPoolTab *tab = pool->tabs->pdata[i];
        if (g_strcmp0(tab->target, target) == 0 || has_popup(tab, target, NULL))
            return tab;
    }
    return NULL;
}

static void on_page_created(MsPool *pool, const char *target, const MsJson *info)
{
    const char *url = ms_json_get_string(info, "url");
    const char *opener = ms_json_get_string(info, "openerId");
    MsPoolTab *family = find_family(pool, opener);
    /* What a killed keeper left would pass for somebody's tab for ever. */
    gboolean abandoned = !pool->listed && pool->placement == MS_HEADLESS_TAB &&
                         !ms_json_get_boolean(info, "attached");
    gboolean empty = url && (g_str_has_suffix(url, MS_PARKED_PATH) ||
                             (abandoned && g_str_equal(url, "about:blank")));

    if (empty || (family && family->popups->len == MAX_POPUPS) ||
        (opener && g_hash_table_contains(pool->closing, opener))) {
        ms_relay_call(pool->relay, NULL, NULL, NULL, "Target.closeTarget", "{'targetId':%s}",
                      target);
        g_hash_table_add(pool->closing, g_strdup(target));
    } else if (!abandoned) {
        g_hash_table_add(pool->pages, g_strdup(target));
        pool->had_pages = TRUE;
        if (family)
            g_ptr_array_add(family->popups, g_strdup(target));
    }
    if (family)
        family->beyond_cleaning = TRUE;
}

static void on_page_destroyed(MsPool *pool, const char *target)
{
    g_hash_table_remove(pool->pages, target);
    g_hash_table_remove(pool->closing, target);
    for (guint i = 0; i < pool->tabs->len; i++) {
        MsPoolTab *tab = pool->tabs->pdata[i];
        guint index = 0;
        if (g_strcmp0(tab->target, target) == 0)
            tab->state = MS_POOL_TAB_LOST;
        else if (has_popup(tab, target, &index))
            g_ptr_array_remove_index_fast(tab->popups, index);
    }
}

void ms_pool_handle_event(MsPool *pool, const char *session, const char *method,
                          const MsJson *params)
{
    const MsJson *info = ms_json_get(params, "targetInfo");
    const char *target = ms_json_get_string(info ? info : params, "targetId");
    if (!*session && target && g_str_equal(method, "Target.targetCreated"))
        on_page_created(pool, target, info);
    else if (!*session && target && g_str_equal(method, "Target.targetDestroyed"))
        on_page_destroyed(pool, target);

    for (guint i = 0; i < pool->tabs->len; i++)
        if (g_strcmp0(((MsPoolTab *)pool->tabs->pdata[i])->session, session) == 0)
            ms_pool_tab_handle_event(pool->tabs->pdata[i], method, params);
}

guint ms_pool_count_tabs(const MsPool *pool)
{
    return pool->tabs->len;
}

gboolean ms_pool_is_shared(const MsPool *pool)
{
    return g_hash_table_size(pool->pages) > pool->tabs->len;
}

gboolean ms_pool_is_deserted(const MsPool *pool)
{
    return pool->had_pages && g_hash_table_size(pool->pages) == 0 && pool->tabs->len == 0;
}
