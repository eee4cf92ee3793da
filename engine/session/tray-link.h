/* How other processes reach a running tray: each connects to its socket in the data folder, writes
 * one JSON object and hangs up. Nothing comes back, and no message makes the tray do more than show
 * something to the person:
 *   {"type":"show","startup_id":…}
 *   {"type":"offer","profile":…,"domain":…,"write":…} */
#pragma once

#include "store/grant.h"

#define MS_TRAY_SOCKET "tray.sock"

/* Never waits. Returns whether a tray was there to take it. */
gboolean ms_tray_tell(const MsJson *message);

/* Has the tray, if one runs, offer the person a grant that a command lacked. */
void ms_tray_offer_grant(const MsProfile *profile, const char *domain, MsAccess access);
