/* What the commands about logins share: a profile, the store, a site, and perhaps the browser.
 * `error` must not be NULL. */
#pragma once

#include "command/call.h"
#include "session/hydrate.h"
#include "site/login-rules.h"

typedef struct {
    MsCall *call;
    MsProfile *profile;
    char *option; /* "--profile NAME", for hints */
    MsStore *store;
    MsLoginRules *rules;
    MsLiveProfile live;
} MsLoginCall;

void ms_login_call_clear(MsLoginCall *login);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MsLoginCall, ms_login_call_clear)

typedef enum {
    MS_PROFILE_CHOSEN,
    MS_PROFILE_CHOSEN_OR_MADE, /* the first one, if there is none */
    MS_PROFILE_IF_NAMED,       /* NULL otherwise, for a command that lists all */
} MsProfileNeed;

/* Sets the profile and the store. */
gboolean ms_login_call_open(MsLoginCall *login, MsCall *call, MsProfileNeed need, GError **error);

/* Sets the rules, by the site's plugin as it is now. */
gboolean ms_login_call_load_site(MsLoginCall *login, const char *domain, GError **error);

/* The same, but where the site is granted, its origins are those that the person accepted. */
gboolean ms_login_call_load_accepted_site(MsLoginCall *login, const char *domain, GError **error);

/* Sets the profile, the store and the rules, and saves a file's cookies as ms_import does. With no
 * profile yet, one is made if the import succeeds. */
MsJson *ms_login_call_import(MsLoginCall *login, MsCall *call, const char *domain,
                             GPtrArray *cookies, GError **error);

/* Sets `live`, and starts the browser if need be. */
gboolean ms_login_call_attach(MsLoginCall *login, GError **error);

/* Whether the profile's browser has ever run, and so may hold cookies. */
gboolean ms_login_call_has_jar(const MsLoginCall *login);

/* Such as "threads.net and threads.com". */
char *ms_login_call_name_site(const MsLoginCall *login);

/* Describes what ms_import returned, in one line. */
char *ms_login_describe_import(const MsJson *stored);

/* After a snapshot came from outside: sets "live_login" in `stored` to whether the browser holds a
 * login that will win over it, and tells the person how to override that. */
void ms_login_call_warn_of_live_login(MsLoginCall *login, MsJson *stored);

/* The one required DOMAIN. */
extern const MsParam ms_domain_argument[];
