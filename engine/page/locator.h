/* A locator is JSON that names elements: a selector, an object with `selector` and the `text` that
 * an element has or `contains`, or an array of those in order of preference. */
#pragma once

#include "base/json.h"

/* For messages. */
char *ms_locator_describe(const MsJson *locator);
