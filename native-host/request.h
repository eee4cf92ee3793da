#pragma once

#include "base/json.h"

/* Carries out "status" or "import", and returns the reply. No reply holds a cookie. */
MsJson *ms_request_answer(const MsJson *request, GError **error);
