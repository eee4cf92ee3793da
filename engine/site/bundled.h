/* The plugins that are built into the program, from sites/DOMAIN/plugin.json. */
#pragma once

#include "base/json.h"

#define MS_SOURCE_BUNDLED "bundled"

/* Sorted. */
GStrv ms_bundled_domains(void);

/* The plugin as one document, with each "$file:NAME.js" replaced by that script's lines; or NULL
 * if none is bundled for the domain. */
MsJson *ms_bundled_document(const char *domain);
