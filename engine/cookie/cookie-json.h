/* Cookies as JSON. */
#pragma once

#include "base/secret.h"
#include "cookie/cookie.h"

/* Reads an array in the shape of CDP, of chrome.cookies and the extensions that export it, of
 * Playwright or of WebDriver. Fails with the reason "invalid_cookie". */
GPtrArray *ms_cookies_from_json(const MsJson *array, GError **error);

/* These write CDP's Network.CookieParam, and an array of them. */
MsSecretJson *ms_cookie_to_json(const MsCookie *cookie);
MsSecretJson *ms_cookies_to_json(const GPtrArray *cookies);
