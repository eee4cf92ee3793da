/* The account that this program runs as. */
#pragma once

#include "os/windows/win32.h"

gboolean ms_account_is(PSID sid);

/* Whether it runs the process, which is open for PROCESS_QUERY_LIMITED_INFORMATION. */
gboolean ms_account_runs(HANDLE process);

/* A security descriptor: owned by this account, and open to it and the system alone. What is made
 * in a folder inherits that. */
MsLocalMemory ms_account_only(void);
