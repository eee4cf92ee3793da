/* The system's store of secrets. Nothing here prompts. An error's reason is "no_keyring" where
 * there is none to reach, "keyring_locked", or "keyring". */
#pragma once

#include "base/secret.h"

/* The reason "not_found" means that the keyring is open and has no such secret. */
MsSecret *ms_keyring_read(const char *name, GError **error);

/* `label` is what the person sees in their keyring manager. */
gboolean ms_keyring_write(const char *name, const char *label, const char *secret, GError **error);
