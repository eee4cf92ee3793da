/* Items as text for a terminal. */
#pragma once

#include "plugin/plugin.h"

/* Appends an array of items by a plugin's display; with no template, every field of each. */
void ms_display_append(GString *out, const MsDisplay *display, const MsJson *items);
