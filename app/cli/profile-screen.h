/* The full-screen profile manager. It does all its work through the command table. */
#pragma once

#include "base/host.h"

/* Runs until the person leaves it, and restores the terminal. */
gboolean ms_profile_screen_show(const MsHost *host, GError **error);
