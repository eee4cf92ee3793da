/* Profiles, as the store records them. */
#pragma once

#include "store/store.h"

#define MS_DEFAULT_IDLE_SECONDS (30 * 60)

typedef struct {
    gint64 id; /* 0 if it is a throwaway, -1 if its record is lost */
    char *name;
    gint64 created;
    gboolean is_default;
    gboolean headed;
    int port;         /* 0 for a private profile */
    int idle_seconds; /* after which a headless browser stops; 0 for never */
    char *browser_path;
    /* NULL until the first launch pins them. */
    char *browser_kind;
    char *browser_identity;
    char *cookie_store;
    /* How often the browser has ended without writing its cookies out. */
    int crashes;
} MsProfile;

void ms_profile_free(MsProfile *profile);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsProfile, ms_profile_free)

/* Stands for a throwaway browser that a keeper holds between commands. The store knows nothing of
 * it, and its folder holds only the keeper's socket and locks. */
MsProfile *ms_profile_new_throwaway(const char *name, GError **error);

/* Of MsProfile, by name. */
GPtrArray *ms_profile_list(MsStore *store, GError **error);

/* Ignores case. The reason "no_profile" means that there is none of that name. */
MsProfile *ms_profile_find(MsStore *store, const char *name, GError **error);

/* Stands for a profile of which only the folder is left, so that it can be stopped. NULL if there
 * is no such folder. */
MsProfile *ms_profile_find_unrecorded(const char *name);

/* Adds a profile with the name, headed, port, idle_seconds and browser_path of `settings`. Call it
 * in a transaction. It refuses to take over the browser data of an earlier profile. */
MsProfile *ms_profile_create(MsStore *store, const MsProfile *settings, GError **error);

/* Saves its headed and idle_seconds. */
gboolean ms_profile_save_settings(MsStore *store, const MsProfile *profile, GError **error);

/* Removes the record, and with it every row that belongs to the profile. */
gboolean ms_profile_delete(MsStore *store, const MsProfile *profile, GError **error);

/* NULL leaves no profile as the default. */
gboolean ms_profile_set_default(MsStore *store, const MsProfile *profile, GError **error);

/* Saves the browser and the pin that `profile` now holds, and marks it as running. */
gboolean ms_profile_record_launch(MsStore *store, const MsProfile *profile, GError **error);
gboolean ms_profile_record_clean_end(MsStore *store, const MsProfile *profile, GError **error);

/* The path of something in the profile's own folder; with NULL, of the folder itself. */
char *ms_profile_path(const MsProfile *profile, const char *name);
