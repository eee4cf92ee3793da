/* The commands of monosurf-registry. */
#pragma once

#include "command/command.h"

extern const MsFamily ms_serving_family;
extern const MsFamily ms_publishers_family;
