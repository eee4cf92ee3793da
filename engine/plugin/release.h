/* A release: one version of a plugin, as a registry signs and serves it. It is a JSON object of
 * claims, their "signature", and the "plugin" that the claimed checksum is of. docs/registry.md
 * gives the format. */
#pragma once

#include "plugin/plugin.h"
#include "plugin/seal.h"

/* A plugin, and room for what is said about it. */
#define MS_RELEASE_MAX_SIZE (MS_PLUGIN_MAX_SIZE + 4096)

#define MS_SOURCE_DEV "dev"
#define MS_SOURCE_OPERATOR "openclis"

/* The source levels that a registry can give, lowest first, and ended by NULL. */
extern const char *const ms_release_sources[];

/* The place of `source` among those, or -1. */
int ms_release_rank(const char *source);

/* Members that are const point into `claims`. */
typedef struct {
    char *text; /* as it was served */
    MsJson *claims;
    int version;
    const char *source;
    const char *publisher;
    const char *checksum;
    MsPlugin *plugin; /* NULL in a receipt */
} MsRelease;

/* A registry's public key in its one spelling of base64, from what a person pasted. */
char *ms_release_key_parse(const char *text, GError **error);

/* Adds the format and the signature to {domain, version, source, publisher, published, checksum}.
 */
void ms_release_sign(MsJson *claims, const MsSigningKey *key);

/* Reads a registry's reply, and fails unless `key` signed all of it for `domain`. The reason of an
 * error is "unsigned_release", "forged_release", "swapped_release", "newer_release", or that of a
 * malformed reply or plugin. */
MsRelease *ms_release_read(const GString *text, const char *domain, const char *key,
                           GError **error);

/* As ms_release_read, for the answer to an upload, which leaves the plugin out. */
MsRelease *ms_release_read_receipt(const GString *text, const char *domain, const char *key,
                                   GError **error);

void ms_release_free(MsRelease *release);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsRelease, ms_release_free)
