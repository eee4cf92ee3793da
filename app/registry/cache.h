/* Replies that are ready to send, within a fixed amount of memory. The oldest go first. */
#pragma once

#include <glib.h>
#include <microhttpd.h>

typedef struct MsCache MsCache;

MsCache *ms_cache_new(void);
void ms_cache_free(MsCache *cache);

/* Lends a reply until the cache next changes; NULL if it has none. */
struct MHD_Response *ms_cache_find(MsCache *cache, const char *key);

/* Takes over a reply with a body of `size` bytes, under a key that is not in use. */
void ms_cache_add(MsCache *cache, const char *key, struct MHD_Response *reply, gsize size);

void ms_cache_clear(MsCache *cache);
