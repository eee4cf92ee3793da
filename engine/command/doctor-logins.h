#pragma once

#include "command/call.h"

/* Reports on the key, every saved login, and the way from a browser to the native host. */
void ms_doctor_check_logins(MsCall *call);
