/* What to tell the user when a page has no items to give. Private to site/. All return FALSE. */
#pragma once

#include "site/visit.h"

gboolean ms_verdict_login(const MsVisit *visit, GError **error);

/* `reason` is static, as for ms_error_set. */
gboolean ms_verdict_changed_layout(const MsVisit *visit, const char *reason, const char *detail,
                                   GError **error);

gboolean ms_verdict_not_found(const MsVisit *visit, GError **error);

/* Unlike the others, this is TRUE unless something stands between the visit and its page: a bot
 * check, a rate limit or a login wall. */
gboolean ms_verdict_check_obstacles(const MsVisit *visit, GError **error);
