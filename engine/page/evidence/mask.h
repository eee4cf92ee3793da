/* Takes credentials out of what is logged. A secret is known by the name of its field;
 * page/evidence/passwords.h knows others by their value. */
#pragma once

#include "base/json.h"

#define MS_MASK "***"

/* Masks the password before the host, and secrets in the query and the fragment. */
char *ms_mask_url(const char *url);

/* Masks the secrets of a form, in URL encoding, multipart or JSON. */
char *ms_mask_body(const char *body);

/* Returns a copy of an object of headers, with its names in lower case. */
MsJson *ms_mask_headers(const MsJson *headers);
