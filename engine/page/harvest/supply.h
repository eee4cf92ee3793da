/* Whether the requests that bring a list its rows have failed, as against any others. */
#pragma once

#include "page/page.h"

typedef struct MsSupply MsSupply;

/* For use before the page navigates. The page must outlive it. */
MsSupply *ms_supply_new(MsPage *page);
void ms_supply_free(MsSupply *supply);

/* Says that new rows have come. */
void ms_supply_note_growth(MsSupply *supply);

/* Counts as failed the requests that have long gone without an answer. */
void ms_supply_stop_waiting(MsSupply *supply);

/* Fails if such a request has failed and not been made good: with MS_ERROR_LOGIN for HTTP 401. */
gboolean ms_supply_check(const MsSupply *supply, GError **error);
