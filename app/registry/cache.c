#include "cache.h"

#include "base/file.h"

#define BUDGET (14 * MS_MIB)
/* About what a reply costs beside its body. */
#define OVERHEAD 768

typedef struct {
    char *key;
    struct MHD_Response *reply;
    gsize cost;
} Entry;

struct MsCache {
    GHashTable *by_key;
    GQueue by_age;
    gsize used;
};

MsCache *ms_cache_new(void)
{
    MsCache *cache = g_new0(MsCache, 1);
    cache->by_key = g_hash_table_new(g_str_hash, g_str_equal);
    return cache;
}

static void shrink(MsCache *cache, gsize allowed)
{
    while (cache->used > allowed) {
        Entry *oldest = g_queue_pop_head(&cache->by_age);
        cache->used -= oldest->cost;
        g_hash_table_remove(cache->by_key, oldest->key);
        /* A connection that is still sending it holds a reference of its own. */
        MHD_destroy_response(oldest->reply);
        g_free(oldest->key);
        g_free(oldest);
    }
}

void ms_cache_clear(MsCache *cache)
{
    shrink(cache, 0);
}

void ms_cache_free(MsCache *cache)
{
    ms_cache_clear(cache);
    g_hash_table_unref(cache->by_key);
    g_free(cache);
}

struct MHD_Response *ms_cache_find(MsCache *cache, const char *key)
{
    return g_hash_table_lookup(cache->by_key, key);
}

void ms_cache_add(MsCache *cache, const char *key, struct MHD_Response *reply, gsize size)
{
    Entry *entry = g_new(Entry, 1);
    *entry = (Entry){g_strdup(key), reply, size + strlen(key) + OVERHEAD};
    shrink(cache, BUDGET - MIN(entry->cost, BUDGET));
    cache->used += entry->cost;
    g_queue_push_tail(&cache->by_age, entry);
    g_hash_table_insert(cache->by_key, entry->key, reply);
}
