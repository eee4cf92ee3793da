/* What a page's console shows, from CDP events, live or replayed. */
#pragma once

#include "base/json.h"

/* Returns {level, source, text, url, line, column}, or NULL for any other event. The level is
 * "error", "warning", "info", "log" or "debug". The source is "console", "exception" or a part of
 * the browser, such as "network". Lines and columns count from 1, and are null if unknown. */
MsJson *ms_message_from_event(const char *method, const MsJson *params);

/* Such as "error: Uncaught TypeError: x is not a function (https://a.test/app.js:3:7)". */
char *ms_message_describe(const MsJson *message);
