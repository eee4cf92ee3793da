/* The dialogs. They stand on the window if it is shown, and otherwise by themselves. */
#pragma once

#include "model/notice.h"

MsAction ms_dialog_new_profile;
MsAction ms_dialog_profile_settings;

/* These ask for the site and the profile, starting from those given. */
MsAction ms_dialog_log_in;
MsAction ms_dialog_sync;

/* These differ in the access that they start from. */
MsAction ms_dialog_grant_read;
MsAction ms_dialog_grant_write;

/* Shows a site's plugin and what has changed in it, and signs it. */
MsAction ms_dialog_review;
