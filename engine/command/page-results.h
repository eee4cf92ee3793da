/* Results that `browse` and the steps give in the same way. */
#pragma once

#include "command/call.h"
#include "page/page.h"

/* Makes a script's value the call's result: as text, a string as it is and the rest as JSON. */
gboolean ms_call_evaluate(MsCall *call, MsPage *page, const char *script, MsDeadline deadline,
                          GError **error);

/* Takes over `bytes`, which is NULL if they could not be made. */
gboolean ms_save_capture(GBytes *bytes, const char *path, GError **error);
