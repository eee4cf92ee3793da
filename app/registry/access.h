/* Who may upload: the holders of tokens, and of the admin key. */
#pragma once

#include "folder.h"

/* The organisation that every registry starts with, and that the admin key publishes as. */
#define MS_OFFICIAL "official"

/* Returns {id, developer, expires, token}. The developer must exist. */
MsJson *ms_access_issue_token(MsFolder *folder, const char *developer, double seconds,
                              GError **error);

/* Returns a new admin key, in place of any other. Only its hash is kept. */
char *ms_access_issue_admin_key(MsFolder *folder, GError **error);

/* Returns the {publisher, source} that a token or the admin key stands for at this moment. The
 * error of one that is no good is MS_ERROR_LOGIN. `credential` may be NULL. */
MsJson *ms_access_identify(MsFolder *folder, const char *credential, GError **error);
