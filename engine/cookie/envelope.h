/* The encrypted form of a snapshot:
 *
 *   "MSSNAP" | version (1) | key id (8) | nonce (24) | XChaCha20-Poly1305 of JSON | checksum (8)
 *
 * The cipher also authenticates the header, the profile and the domain. The key id and the checksum
 * add no security: they tell a wrong key, damage and a swap apart. Every later version keeps the
 * first two fields and the last. */
#pragma once

#include "cookie/cookie.h"

typedef struct {
    guint8 bytes[32];
} MsKey;

/* A random key. */
MsKey *ms_key_new(void);

/* Wipes it. */
void ms_key_free(MsKey *key);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsKey, ms_key_free)

/* A public name for the key, in hexadecimal. */
char *ms_key_id(const MsKey *key);

GBytes *ms_envelope_seal(const MsKey *key, const char *profile, const char *domain,
                         const GPtrArray *cookies);

/* Returns the cookies. The reason of an error is "not_a_snapshot", "damaged_snapshot",
 * "newer_snapshot", "wrong_key" or "swapped_snapshot". */
GPtrArray *ms_envelope_open(const MsKey *key, const char *profile, const char *domain,
                            GBytes *envelope, GError **error);
