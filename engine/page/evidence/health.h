/* What went wrong among a page's requests. */
#pragma once

#include "base/json.h"

/* Returns {requests, bytes, failed: [], slow: [], mixed: []}, for the others to fill. */
MsJson *ms_health_new(void);

/* Takes a record of page/evidence/exchange.h. */
void ms_health_add_request(MsJson *health, const MsJson *record);

/* Takes any event, and notes the mixed content that the Audits domain reports. */
void ms_health_add_event(MsJson *health, const char *method, const MsJson *params);

/* A line of counts, and then one for each finding. */
char *ms_health_describe(const MsJson *health);
