/* A registry's folder: its key and its store. */
#pragma once

#include "command/call.h"
#include "plugin/seal.h"
#include "store/store.h"

#define MS_REGISTRY_MIGRATIONS "app/registry/migrations/"

typedef struct {
    char *path;
    MsStore *store;
    MsSigningKey key;
    guchar token_key[crypto_auth_hmacsha256_KEYBYTES];
} MsFolder;

/* --dir, which every command takes. */
extern const MsParam ms_folder_params[];

/* Makes the folder that the call names, and its key. Never replaces one. */
gboolean ms_folder_create(const MsCall *call, GError **error);

MsFolder *ms_folder_open(const MsCall *call, GError **error);

/* Wipes the keys. */
void ms_folder_close(MsFolder *folder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsFolder, ms_folder_close)
