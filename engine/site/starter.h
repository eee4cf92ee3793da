/* A first plugin for a site, from a look at one of its pages. */
#pragma once

#include "session/session.h"

/* Writes and signs a plugin whose command "list" reads the main list at `options->url`. An existing
 * plugin is never replaced. Returns {domain, path, command, selector, items, fields}; the selector
 * is null if the page has no list. `error` must not be NULL. */
MsJson *ms_starter_create(const MsSessionOptions *options, const MsHost *host, GError **error);
