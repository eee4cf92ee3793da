#pragma once

#include "base/host.h"

/* The path to use for a file that a command was told to read or write. For a confined host it lies
 * under that host's folder, with no link on the way and outside the data folder, or is refused. */
char *ms_files_resolve(const MsHost *host, const char *path, GError **error);
