/* A plugin's seal, kept in its "integrity": an Ed25519 signature over the domain and the JSON value
 * of all the rest. docs/plugins.md gives the format. */
#pragma once

#include "base/json.h"

#include <sodium.h>

typedef struct {
    guchar public[crypto_sign_PUBLICKEYBYTES];
    guchar secret[crypto_sign_SECRETKEYBYTES];
} MsSigningKey;

typedef enum {
    MS_SEAL_OK,
    MS_SEAL_UNSIGNED, /* there is none, or it is another tool's or another key's */
    MS_SEAL_TAMPERED,
} MsSealState;

#define MS_SOURCE_LOCAL "local"

/* Where a plugin came from. */
typedef struct {
    const char *source;
    /* The key of the registry that it was pulled from and its version there; or NULL and 0. */
    const char *registry;
    int version;
} MsProvenance;

/* Removes the document's seal and hands it over; NULL if it has none. */
MsJson *ms_seal_take(MsJson *document);

/* The SHA-256 of a document without its seal, in hex. */
char *ms_seal_checksum(const MsJson *document);

/* Makes the seal for that checksum. */
MsJson *ms_seal_new(const char *domain, const char *checksum, const MsProvenance *from,
                    const char *date, const MsSigningKey *key);

MsSealState ms_seal_verify(const MsJson *seal, const char *domain, const char *checksum,
                           const MsSigningKey *key);
