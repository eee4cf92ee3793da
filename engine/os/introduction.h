#pragma once

#include "base/deadline.h"

/* A browser's name and version, such as "Chromium 156.0.8078.73 built on Debian", or NULL. */
char *ms_browser_introduction(const char *program, MsDeadline deadline);
