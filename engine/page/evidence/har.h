/* An HTTP Archive, version 1.2, from the records of page/evidence/exchange.h. */
#pragma once

#include "base/json.h"

typedef struct MsHar MsHar;

MsHar *ms_har_new(void);
void ms_har_free(MsHar *har);

/* A record may also have a `body`, and a `body_encoding` of "base64". */
void ms_har_add(MsHar *har, const MsJson *record);

/* The whole file, with its entries in the order in which they began. */
GString *ms_har_print(MsHar *har);
