/* Signing a plugin: the user's word that they trust it as it now is. */
#pragma once

#include "site/site.h"

/* An array of lines that say what differs from the version that was last trusted; NULL if there
 * was none. The site must be well-formed, here and below. */
MsJson *ms_site_changes(const MsSite *site);

/* Seals the plugin, and keeps a copy to compare its next version with. */
gboolean ms_site_sign(const MsSite *site, GError **error);

/* Drops that copy, once the plugin is the official one again. */
gboolean ms_site_forget_signing(const MsSite *site, GError **error);
