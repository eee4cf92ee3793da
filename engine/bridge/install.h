/* Connects everyday browsers to this data folder: the extension's files, and a manifest that leads
 * each browser to the native host.
 *
 * A browser does not have the shell's MONOSURF_HOME. So manifests name a link to the host inside
 * the data folder, and the host finds the folder from the name that it was started by.
 *
 * `user_data_dir` names one browser by its data folder; NULL stands for every browser found, and
 * those named before.
 * Without `bridge install`, a package's system-wide manifest serves the default data folder.
 * Results list browsers as [{browser, manifest, registered, confinement}]. */
#pragma once

#include "base/json.h"

#define MS_NATIVE_HOST_PROGRAM "monolex-native-host"

/* Follows from the `key` in extension/manifest.json. */
#define MS_EXTENSION_ID "kkmafjogkniapklabbalejfoiinmkgeo"
#define MS_EXTENSION_ORIGIN "chrome-extension://" MS_EXTENSION_ID "/"

/* The folder for the person to load the extension from. It stays the same across upgrades. */
char *ms_bridge_extension_folder(void);

/* The data folder of the link that the host was started by, or NULL if `argv0` is no such link. */
char *ms_bridge_home_of(const char *argv0);

MsJson *ms_bridge_install(const char *user_data_dir, GError **error);

/* Lists the browsers that it disconnected. With every browser, the files go too. */
MsJson *ms_bridge_uninstall(const char *user_data_dir, GError **error);

MsJson *ms_bridge_registrations(const char *user_data_dir);

gboolean ms_bridge_is_installed(void);

/* Finds a browser's manifest, starts the host that it names, and compares the extension's files
 * with this release's. Fails on the first broken part. */
gboolean ms_bridge_check(GError **error);
