/* Cookie files that people export. */
#pragma once

#include "base/file.h"
#include "cookie/cookie.h"

#define MS_COOKIE_FILE_LIMIT (16 * MS_MIB)

/* Reads cookies.txt, a JSON array of cookies, or an object that has one as "cookies", as
 * Playwright's storage state does. An error names the place and the cause. */
GPtrArray *ms_cookie_file_parse(const char *text, gsize length, GError **error);
