/* What an agent may do in a page that no plugin vouches for: only web pages, and in a profile only
 * those of a site that the person has granted. */
#pragma once

#include "base/host.h"
#include "store/grant.h"

/* The terms on which a host runs one command for an agent. */
struct MsConfinement {
    MsAccess access;    /* what the command needs */
    const char *folder; /* holds every file that it may name; NULL for none */
    /* ms_page_grant_check, which knows the plugins. */
    gboolean (*check_grant)(MsStore *store, const MsProfile *profile, const char *host,
                            MsAccess access, GError **error);
};

typedef struct MsConfine MsConfine;

/* Borrows both. `profile` is NULL where there is no login to protect. */
MsConfine *ms_confine_new(const MsProfile *profile, const MsConfinement *terms, GError **error);
void ms_confine_free(MsConfine *confine);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsConfine, ms_confine_free)

/* A MsPageGuard. A page that it allows to be acted on is entered in the audit log. */
gboolean ms_confine_check(const char *url, gpointer data, GError **error);

/* Once the act is done, seeing where it led takes only the read grant. */
void ms_confine_stop_acting(gpointer confine);

gboolean ms_confine_may_read(const MsConfine *confine, const char *url);
