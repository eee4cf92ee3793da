/* Owners of keys and cookie values, which wipe them before freeing. Each is an alias that exists
 * for g_autoptr: `g_autoptr(MsSecretJson) reply` is a MsJson. */
#pragma once

#include "base/json.h"

typedef char MsSecret;
void ms_secret_free(MsSecret *text);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsSecret, ms_secret_free)

typedef GString MsSecretBuffer;
void ms_secret_buffer_free(MsSecretBuffer *buffer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsSecretBuffer, ms_secret_buffer_free)

typedef MsJson MsSecretJson;
void ms_secret_json_free(MsSecretJson *value);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsSecretJson, ms_secret_json_free)
