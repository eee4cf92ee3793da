/* Putting a saved login into a profile's browser, before a page is opened.
 *
 * A login that the browser holds always wins. A snapshot goes in once, and again only after a
 * crash, so that signing out at the site lasts. */
#pragma once

#include "cdp/client.h"
#include "cookie/scope.h"
#include "os/lock.h"
#include "plugin/plugin.h"
#include "store/profile.h"

/* A profile whose browser is running. All of it is borrowed. */
typedef struct {
    MsStore *store;
    const MsProfile *profile;
    MsCdp *cdp;
    const MsHost *host;
    MsDeadline deadline;
    /* The command's tab and the address that it will open, if they are known. */
    const char *session;
    const char *url;
} MsLiveProfile;

/* For a site command. A login that has expired or was signed out is MS_ERROR_LOGIN; with no
 * snapshot at all, the command goes ahead as a visitor. */
gboolean ms_hydrate_site(const MsLiveProfile *live, const MsPlugin *plugin, GError **error);

/* For any other page: hydrates each granted site that `url` belongs to. A login that has ended is
 * only a note here, since the page may be the one to sign in on. */
gboolean ms_hydrate_url(const MsLiveProfile *live, const char *url, GError **error);

/* Applies the snapshot whatever became of it before. Without `replace`, a live login still wins.
 * Sets `count` to the cookies written, which is then 0. */
gboolean ms_hydrate_restore(const MsLiveProfile *live, const MsScope *scope, gboolean replace,
                            guint *count, GError **error);

/* Sets `has_login` to whether the browser holds a login for the site. */
gboolean ms_hydrate_find_login(const MsLiveProfile *live, const MsScope *scope, gboolean *has_login,
                               GError **error);

/* Held while a command changes the jar by what the store says, or the reverse. */
MsLock *ms_hydrate_lock(const MsLiveProfile *live, GError **error);
