#pragma once

/* A link is a copy of monosurf-link.exe. The file with this added to its name holds the path of
 * the program to start, in UTF-8. */
#define MS_LINK_TARGET_SUFFIX ".target"
