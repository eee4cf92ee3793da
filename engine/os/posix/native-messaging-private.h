#pragma once

#include "os/native-messaging.h"

void ms_everyday_browser_free(gpointer data);
