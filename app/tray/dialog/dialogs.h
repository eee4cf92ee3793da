/* The dialogs. They stand on the window if it is shown, and otherwise by themselves. */
#pragma once

#include "model/notice.h"

MsTrayAction ms_dialog_new_profile;
MsTrayAction ms_dialog_profile_settings;

/* These ask for the site and the profile, starting from those given. */
MsTrayAction ms_dialog_log_in;
MsTrayAction ms_dialog_sync;

/* These differ in the access that they start from. */
MsTrayAction ms_dialog_grant_read;
MsTrayAction ms_dialog_grant_write;

/* Shows a site's plugin and what has changed in it, and signs it. */
MsTrayAction ms_dialog_review;
