/* What the tray shows: the latest results of the engine's listing commands. */
#pragma once

#include "base/json.h"

typedef enum {
    MS_TOPIC_PROFILES = 1 << 0, /* `profile list` */
    MS_TOPIC_SITES = 1 << 1,    /* `sites` */
    MS_TOPIC_LOGINS = 1 << 2,   /* `cookies list` */
    MS_TOPIC_GRANTS = 1 << 3,   /* `grants` */
    MS_TOPIC_BRIDGE = 1 << 4,   /* `bridge status` */
    MS_TOPIC_LISTINGS = (1 << 5) - 1,

    /* These have no value here, and are only announced. */
    MS_TOPIC_STORE = 1 << 5,   /* anything in the store has changed */
    MS_TOPIC_PLUGINS = 1 << 6, /* a plugin's file has */
    MS_TOPIC_PROBLEM = 1 << 7,
    MS_TOPIC_NOTICES = 1 << 8,
    MS_TOPIC_TASKS = 1 << 9,
    MS_TOPIC_COUNTDOWN = 1 << 10,
} MsTopics;

typedef void MsObserver(gpointer data);

/* Calls `observer` after each change to any of `topics`, for as long as the program runs. */
void ms_state_observe(MsTopics topics, MsObserver *observer, gpointer data);
void ms_state_announce(MsTopics topics);

/* Runs the listings among `topics` again, and announces those that differ. */
void ms_state_reload(MsTopics topics);

/* Whether each of these listings has come back at least once. */
gboolean ms_state_is_loaded(MsTopics topics);

/* Lent until the main loop runs again. NULL if it is not loaded, or could not be. */
const MsJson *ms_state_get(MsTopics topic);

/* Why a listing failed, or NULL. */
const GError *ms_state_problem(void);

/* Whether a row's field is this text. FALSE for a NULL row or text. */
gboolean ms_row_has(const MsJson *row, const char *field, const char *text);

/* These return a row, or NULL. */
const MsJson *ms_state_profile(const char *name);
const MsJson *ms_state_site(const char *domain);
const MsJson *ms_state_login(const char *profile, const char *domain);
const MsJson *ms_state_grant(const char *profile, const char *domain, const char *access);

/* Whether there is a grant of just this access, and it holds. */
gboolean ms_state_allows(const char *profile, const char *domain, const char *access);

/* The armed bridges, newest first. */
const MsJson *ms_state_bridges(void);

/* Whether a row of MS_TOPIC_LOGINS no longer signs anybody in. */
gboolean ms_login_has_lapsed(const MsJson *login);
