/* A command that writes. Private to site/. */
#pragma once

#include "site/visit.h"

/* Sends at most once. Returns items if the write is proved. MS_ERROR_UNPROVEN means that it may
 * have happened; any other error, that it did not. */
MsJson *ms_visit_write(MsVisit *visit, GError **error);

/* Goes as far as the action that sends, which the command must have, and stops before it. */
gboolean ms_visit_rehearse(MsVisit *visit, GError **error);
