/* A browser finds a native host's manifest by where the file lies, or on Windows through the
 * registry. `path` is in the NativeMessagingHosts folder of the browser's data folder. */
#pragma once

#include <glib.h>

/* Makes the browser find the manifest, which has been written. */
gboolean ms_manifest_register(const char *path, GError **error);

/* Call it before the file is removed. */
gboolean ms_manifest_unregister(const char *path, GError **error);

gboolean ms_manifest_is_registered(const char *path);
