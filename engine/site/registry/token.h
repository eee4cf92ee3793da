/* A publisher's token for a registry. It is encrypted with the key of the saved logins, and opens
 * only for the address that it was given for. */
#pragma once

#include "base/secret.h"
#include "site/registry/registries.h"

gboolean ms_token_store(const MsRegistry *registry, const char *token, GError **error);

/* To have none that can be read is MS_ERROR_LOGIN. */
MsSecret *ms_token_load(const MsRegistry *registry, GError **error);
