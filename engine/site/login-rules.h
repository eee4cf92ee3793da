/* What a site's plugin says about logging in. A site needs no plugin to have a login. */
#pragma once

#include "cookie/scope.h"

typedef struct {
    MsScope *scope;
    char *login_url; /* NULL with no plugin */
    char *checksum;  /* likewise */
    /* Why the plugin cannot run, or NULL. Such a plugin adds no origin, URL or checksum. */
    const char *distrust;
} MsLoginRules;

MsLoginRules *ms_login_rules_load(const char *domain, GError **error);
void ms_login_rules_free(MsLoginRules *rules);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsLoginRules, ms_login_rules_free)

/* The rules of the site that a page on `host` belongs to: the nearest plugin above it, or one that
 * lists it as an origin, or else the host by itself. */
MsLoginRules *ms_login_rules_for_page(const char *host, GError **error);
