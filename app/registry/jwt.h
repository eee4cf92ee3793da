/* JSON Web Tokens of one kind: HS256, under one fixed header. A token's own word on how to check it
 * is never read. */
#pragma once

#include "base/json.h"

#include <sodium.h>

char *ms_jwt_sign(const MsJson *claims, const guchar key[crypto_auth_hmacsha256_KEYBYTES]);

/* The claims, or NULL unless ms_jwt_sign made `token` with this key. */
MsJson *ms_jwt_verify(const char *token, const guchar key[crypto_auth_hmacsha256_KEYBYTES]);
