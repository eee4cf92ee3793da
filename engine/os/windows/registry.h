/* Values in the registry. `key` is a path under its root, and a `name` of "" is the key's default
 * value. Only HKEY_CURRENT_USER is ever written. */
#pragma once

#include "os/windows/win32.h"

/* With variables expanded. NULL if there is no such text. */
char *ms_registry_read_text(HKEY root, const char *key, const char *name);

/* The reason "not_found" means that there is no such value. */
GBytes *ms_registry_read_bytes(const char *key, const char *name, GError **error);

gboolean ms_registry_write_text(const char *key, const char *name, const char *text,
                                GError **error);

/* Returns once the value is on the disk. */
gboolean ms_registry_write_bytes(const char *key, const char *name, const void *data, gsize size,
                                 GError **error);

/* Removes a value, or the key if `name` is NULL. What is not there counts as removed. */
gboolean ms_registry_remove(const char *key, const char *name, GError **error);
