/* One site's cookies in a running browser. */
#pragma once

#include "cdp/client.h"
#include "cookie/scope.h"

typedef struct {
    MsCdp *cdp;
    const MsScope *scope;
    MsDeadline deadline;
    const char *context; /* a browser context, or NULL for the usual one */
} MsJar;

typedef enum {
    MS_JAR_ADD,     /* the site's other cookies stay */
    MS_JAR_REPLACE, /* they go */
} MsJarWrite;

GPtrArray *ms_jar_read(const MsJar *jar, GError **error);

/* Just those that the tab of `session` would send to `url`. Its cost does not grow with the jar. */
GPtrArray *ms_jar_read_sent(const MsJar *jar, const char *session, const char *url, GError **error);

/* Writes all of `cookies` or none. A browser reports success for a cookie that it drops, so the
 * jar is read back, and put as it was if anything is amiss ("cookie_refused"). */
gboolean ms_jar_write(const MsJar *jar, const GPtrArray *cookies, MsJarWrite how, GError **error);

/* Makes the changes that led from `before` to `after` in another jar, and no others. */
gboolean ms_jar_follow(const MsJar *jar, const GPtrArray *before, const GPtrArray *after,
                       GError **error);

gboolean ms_jar_clear(const MsJar *jar, GError **error);

/* The session of a tab from the keeper, which some of the browser's storage calls need. */
char *ms_jar_lease_tab(const MsJar *jar, GError **error);

/* A browser writes its cookie file twice a minute, so a crash would bring back a login that was
 * removed or replaced. This has it write at once. */
gboolean ms_jar_flush(const MsJar *jar, const char *tab, GError **error);

/* The HTTP cache does not know who was signed in, and would answer one account with another's
 * data. */
gboolean ms_jar_clear_cache(const MsJar *jar, const char *tab, GError **error);
