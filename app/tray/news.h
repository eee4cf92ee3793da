/* Turns what happens elsewhere into notices. */
#pragma once

#include <glib.h>

/* From now on tells of each Sync that arrives, each login that lapses, and unreadable data. */
void ms_news_start(void);

/* A command was refused for want of this grant. */
void ms_news_offer_grant(const char *profile, const char *domain, gboolean write);
