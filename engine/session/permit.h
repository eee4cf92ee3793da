/* A site command's leave to run in a profile. It is settled before any browser is touched. */
#pragma once

#include "base/host.h"
#include "plugin/plugin.h"
#include "store/grant.h"

typedef struct MsPermit MsPermit;

/* Fails, with MS_ERROR_REFUSED, unless a grant allows `access`. If there is a person to ask, they
 * are offered the read grant; write is never offered. `checksum` is the plugin's. */
MsPermit *ms_permit_obtain(MsStore *store, const MsProfile *profile, const MsPlugin *plugin,
                           const char *checksum, MsAccess access, const MsHost *host,
                           GError **error);
void ms_permit_free(MsPermit *permit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsPermit, ms_permit_free)

/* Fails, with the reason "origin_not_granted", on an origin that the plugin has gained since the
 * grant. Whether the plugin may open `url` at all is for ms_plugin_check_origin to say. */
gboolean ms_permit_check_url(const MsPermit *permit, const char *url, GError **error);
