/* The options of a command that opens the page at its "url". */
#pragma once

#include "command/call.h"
#include "session/session.h"

/* The default of --timeout. */
#define MS_PAGE_SECONDS 30

/* They go with ms_session_params. */
extern const MsParam ms_page_params[];

/* Refuses a blank value of any of these options, which would match everything. */
gboolean ms_call_check_not_blank(const MsCall *call, const char *const *options, GError **error);

/* Returns a session whose tab is set up as the call asks, and has yet to navigate. */
MsSession *ms_call_open_page(const MsCall *call, GError **error);
