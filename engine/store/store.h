/* The SQLite store, which many processes use at once; the only door to SQLite.
 *
 * A statement's parameters are described by `types`, one letter for each ? in the SQL:
 *   s a string (NULL is NULL)   i an int   l a gint64   b a GBytes (NULL is NULL)
 * Rows come back as JSON objects keyed by column name, with a blob as base64. */
#pragma once

#include "base/json.h"

typedef struct MsStore MsStore;

/* Opens the store, creating it and applying engine/store/migrations as needed. One from a newer
 * release ("newer_store") or a damaged one ("damaged_store") is left untouched. */
MsStore *ms_store_open(GError **error);

/* As ms_store_open, for another store: `migrations` is the start of its scripts' resource paths. */
MsStore *ms_store_open_file(const char *path, const char *migrations, GError **error);

/* Rolls back a transaction that is still open. */
void ms_store_close(MsStore *store);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsStore, ms_store_close)

/* Whether there is a store, or was one. A command that only looks need not create one. */
gboolean ms_store_exists(void);

/* Returns an array of rows. A broken UNIQUE or other constraint has the reason "conflict". */
MsJson *ms_store_query(MsStore *store, GError **error, const char *sql, const char *types, ...);

/* As ms_store_query, where the rows do not matter. */
gboolean ms_store_run(MsStore *store, GError **error, const char *sql, const char *types, ...);

/* Takes the write lock at once, so that what is read in the transaction stays true. */
gboolean ms_store_begin(MsStore *store, GError **error);

/* Commits if `succeeded`, and otherwise rolls back. Returns whether it committed. */
gboolean ms_store_end(MsStore *store, gboolean succeeded, GError **error);

/* Reads every page, and fails if any is damaged. */
gboolean ms_store_check(MsStore *store, GError **error);
