/* The key with which this data folder seals its plugins. */
#pragma once

#include "plugin/seal.h"

/* Makes the key on first use. A damaged one is an error, and is never replaced. */
MsSigningKey *ms_signing_key_load(GError **error);

/* Wipes it. */
void ms_signing_key_free(MsSigningKey *key);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsSigningKey, ms_signing_key_free)
