/* What the menu and the window can have done. Each runs one command as a task, and reports its
 * failure. A NULL profile leaves the choice to the engine. */
#pragma once

#include "model/notice.h"

MsAction ms_action_start;
MsAction ms_action_start_visible;
MsAction ms_action_stop;
MsAction ms_action_make_default;
MsAction ms_action_revoke;
MsAction ms_action_revoke_write;
MsAction ms_action_install_bridge;
MsAction ms_action_stop_sync;

/* These ask for the profile where the engine cannot choose one. A Sync may have no domain. */
MsAction ms_action_log_in;
MsAction ms_action_sync;

/* These ask first. */
MsAction ms_action_accept_browser;
MsAction ms_action_remove_profile;
MsAction ms_action_log_out;

/* Asks first while a write is under way. */
MsAction ms_action_quit;
