/* Waiting for what an opened page has to give. A page that settles on something else, such as a
 * login wall, ends the wait early with that as the error. Private to site/. */
#pragma once

#include "site/visit.h"

/* Waits until the page is ready for actions. */
gboolean ms_visit_await_ready(MsVisit *visit, GError **error);

/* Waits until the page gives items or says that there are none.
 * After actions, the page that the command first waited for is no longer the aim. */
MsJson *ms_visit_await_items(MsVisit *visit, gboolean after_actions, GError **error);

/* Waits, within the command's wait_timeout, for the site to answer what the actions have sent.
 * Leaving the page would cut those requests off. */
void ms_visit_await_answers(MsVisit *visit);
