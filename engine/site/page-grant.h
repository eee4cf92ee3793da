#pragma once

#include "store/grant.h"

/* Whether the person has granted `access` to the site that a page on `host` belongs to. Write
 * access that it allows goes into the audit log. */
gboolean ms_page_grant_check(MsStore *store, const MsProfile *profile, const char *host,
                             MsAccess access, GError **error);
