/* A command that reads. Private to site/. */
#pragma once

#include "site/visit.h"

/* Returns at most `limit` items, paging to get as many; with 0, those of the first page. */
MsJson *ms_visit_read(MsVisit *visit, guint limit, GError **error);
