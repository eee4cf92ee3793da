/* The key of all snapshots. It is kept in the system keyring, or in an owner-only file where there
 * was no keyring when it was made. */
#pragma once

#include "cookie/envelope.h"
#include "store/store.h"

/* Never makes a key. An error's reason is one of os/keyring.h, or "key_missing", "key_malformed"
 * or "wrong_key". */
MsKey *ms_key_load(MsStore *store, GError **error);

/* Each key that can be had now, newest first. One that was replaced while it was out of reach, as
 * the keyring is over ssh, still opens what was encrypted with it. */
GPtrArray *ms_key_load_all(MsStore *store);

/* As ms_key_load, but makes a key if there is none to be had and no snapshot needs the old one.
 * A locked keyring stays an error. Call it in a transaction. */
MsKey *ms_key_obtain(MsStore *store, GError **error);

/* Finds out, before the person is put to any trouble, whether a snapshot could be saved. */
gboolean ms_key_prepare(MsStore *store, GError **error);

typedef enum {
    MS_KEY_NOWHERE,
    MS_KEY_IN_KEYRING,
    MS_KEY_IN_FILE,
} MsKeyPlace;

MsKeyPlace ms_key_place(MsStore *store);
