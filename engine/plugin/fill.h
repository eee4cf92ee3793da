/* Arguments in locators. */
#pragma once

#include "plugin/plugin.h"

/* Copies a locator, or an object of them, with each {name} filled from `values`: escaped in a
 * selector, and as it is in text. A command that declares no "args" has no variables there. NULL
 * gives NULL. */
MsJson *ms_locator_fill(const MsPluginCommand *command, const MsJson *locator,
                        const MsJson *values);
