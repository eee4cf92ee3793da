/* What the menu and the window can have done. Each runs one command as a task, and reports its
 * failure. A NULL profile leaves the choice to the engine. */
#pragma once

#include "model/notice.h"

MsTrayAction ms_tray_start;
MsTrayAction ms_tray_start_visible;
MsTrayAction ms_tray_stop;
MsTrayAction ms_tray_make_default;
MsTrayAction ms_tray_revoke;
MsTrayAction ms_tray_revoke_write;
MsTrayAction ms_tray_install_bridge;
MsTrayAction ms_tray_stop_sync;

/* These ask for the profile where the engine cannot choose one. A Sync may have no domain. */
MsTrayAction ms_tray_log_in;
MsTrayAction ms_tray_sync;

/* These ask first. */
MsTrayAction ms_tray_accept_browser;
MsTrayAction ms_tray_remove_profile;
MsTrayAction ms_tray_log_out;

/* Asks first while a write is under way. */
MsTrayAction ms_tray_quit;
