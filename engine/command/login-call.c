#include "command/login-call.h"

#include "base/error.h"
#include "base/file.h"
#include "bridge/import.h"
#include "command/session-params.h"
#include "keeper/control.h"
#include "session/profiles.h"
#include "store/grant.h"
#include "store/profile-option.h"

#define FIRST_PROFILE "default"
#define WORK_SECONDS 30

const MsParam ms_domain_argument[] = {
    {"domain", MS_PARAM_DOMAIN, NULL, "The site", MS_PARAM_POSITIONAL | MS_PARAM_REQUIRED},
    {0},
};

void ms_login_call_clear(MsLoginCall *login)
{
    g_clear_pointer(&login->live.cdp, ms_cdp_free);
    g_clear_pointer(&login->rules, ms_login_rules_free);
    g_clear_pointer(&login->store, ms_store_close);
    g_clear_pointer(&login->profile, ms_profile_free);
    g_clear_pointer(&login->option, g_free);
}

static gboolean has_profiles(void)
{
    g_auto(GStrv) names = ms_profile_names();
    return *names != NULL;
}

static MsProfile first_profile(const MsCall *call)
{
    const char *name = ms_call_string(call, "profile");
    return (MsProfile){.name = (char *)(name ? name : FIRST_PROFILE),
                       .idle_seconds = MS_DEFAULT_IDLE_SECONDS};
}

static void announce(const MsCall *call, const char *profile)
{
    ms_host_note(call->host,
                 "made the profile \"%s\". Site commands now run in it, each site once you have "
                 "granted it",
                 profile);
}

static MsProfile *choose_or_make(const MsCall *call, GError **error)
{
    if (has_profiles())
        return ms_call_profile(call, error);
    MsProfile settings = first_profile(call);
    MsProfile *profile = ms_profiles_add(&settings, error);
    if (profile)
        announce(call, settings.name);
    if (!ms_error_is(*error, "profile_exists"))
        return profile;
    /* Another command has just made it. */
    g_clear_error(error);
    return ms_call_profile(call, error);
}

gboolean ms_login_call_open(MsLoginCall *login, MsCall *call, MsProfileNeed need, GError **error)
{
    login->call = call;
    if (need != MS_PROFILE_IF_NAMED || ms_call_value(call, "profile")) {
        login->profile = need == MS_PROFILE_CHOSEN_OR_MADE ? choose_or_make(call, error)
                                                           : ms_call_profile(call, error);
        if (!login->profile)
            return FALSE;
        login->option = ms_profile_option(login->profile);
    }
    login->store = ms_store_open(error);
    return login->store != NULL;
}

gboolean ms_login_call_load_site(MsLoginCall *login, const char *domain, GError **error)
{
    g_clear_pointer(&login->rules, ms_login_rules_free);
    login->rules = ms_login_rules_load(domain, error);
    if (login->rules && login->rules->distrust)
        ms_host_note(login->call->host,
                     "the plugin for %s is %s, so its origins and login page are not used", domain,
                     login->rules->distrust);
    return login->rules != NULL;
}

gboolean ms_login_call_load_accepted_site(MsLoginCall *login, const char *domain, GError **error)
{
    GStrv origins = NULL;
    if (!ms_login_call_load_site(login, domain, error) ||
        !ms_grant_find_origins(login->store, login->profile, domain, &origins, error))
        return FALSE;
    if (origins) {
        g_strfreev(login->rules->scope->origins);
        login->rules->scope->origins = origins;
    }
    return TRUE;
}

static MsJson *import_file(const MsLoginCall *login, GPtrArray *cookies, GError **error)
{
    return ms_import(login->store, login->profile, login->rules->scope, cookies, MS_IMPORT_FILE,
                     error);
}

/* A profile changes how every site command runs, so an import that fails must not leave one. */
static MsJson *import_to_first_profile(MsLoginCall *login, MsCall *call, const char *domain,
                                       GPtrArray *cookies, GError **error)
{
    login->call = call;
    login->store = ms_store_open(error);
    if (!login->store || !ms_login_call_load_site(login, domain, error) ||
        !ms_store_begin(login->store, error))
        return NULL;
    MsProfile settings = first_profile(call);
    login->profile = ms_profile_create(login->store, &settings, error);
    g_autoptr(MsJson) stored = login->profile ? import_file(login, cookies, error) : NULL;
    g_autofree char *folder = stored ? ms_profile_path(login->profile, NULL) : NULL;
    if (!ms_store_end(login->store, stored && ms_folder_ensure(folder, error), error))
        return NULL;
    login->option = ms_profile_option(login->profile);
    announce(call, settings.name);
    return g_steal_pointer(&stored);
}

MsJson *ms_login_call_import(MsLoginCall *login, MsCall *call, const char *domain,
                             GPtrArray *cookies, GError **error)
{
    if (!has_profiles()) {
        MsJson *stored = import_to_first_profile(login, call, domain, cookies, error);
        if (!ms_error_is(*error, "profile_exists"))
            return stored;
        /* Another command has just made it. */
        g_clear_error(error);
        ms_login_call_clear(login);
    }
    if (!ms_login_call_open(login, call, MS_PROFILE_CHOSEN, error) ||
        !ms_login_call_load_accepted_site(login, domain, error))
        return NULL;
    return ms_import_alone(login->store, login->profile, login->rules->scope, cookies,
                           MS_IMPORT_FILE, error);
}

gboolean ms_login_call_attach(MsLoginCall *login, GError **error)
{
    const MsHost *host = login->call->host;
    MsManagedOptions options = {.browser = ms_call_string(login->call, "browser")};
    g_autoptr(MsJson) status = NULL;
    MsCdp *cdp = ms_keeper_connect(login->profile, &options, host, &status, error);
    login->live =
        (MsLiveProfile){login->store, login->profile, cdp, host, ms_deadline_in(WORK_SECONDS)};
    return cdp != NULL;
}

gboolean ms_login_call_has_jar(const MsLoginCall *login)
{
    /* Read afresh: a command may have waited for a long time. The first launch pins the kind. */
    g_autoptr(MsProfile) profile = ms_profile_find(login->store, login->profile->name, NULL);
    return !profile || profile->browser_kind;
}

char *ms_login_call_name_site(const MsLoginCall *login)
{
    const MsScope *scope = login->rules->scope;
    g_autofree char *origins = g_strjoinv(" and ", scope->origins);
    return g_strconcat(scope->domain, *origins ? " and " : "", origins, NULL);
}

char *ms_login_describe_import(const MsJson *stored)
{
    int cookies = (int)ms_json_get_number(stored, "cookies", 0);
    int foreign = (int)ms_json_get_number(stored, "other_sites", 0);
    int expired = (int)ms_json_get_number(stored, "expired", 0);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "Saved %d cookie%s of %s in profile \"%s\"%s.", cookies,
                    cookies == 1 ? "" : "s", ms_json_get_string(stored, "domain"),
                    ms_json_get_string(stored, "profile"),
                    ms_json_get_string(stored, "granted") ? ", and granted read" : "");
    if (foreign > 0)
        g_string_append_printf(text, " Left out %d of other sites.", foreign);
    if (expired > 0)
        g_string_append_printf(text, " Left out %d that had expired.", expired);
    return g_string_free(text, FALSE);
}

static gboolean find_live_login(MsLoginCall *login, gboolean *found, GError **error)
{
    if (!ms_login_call_has_jar(login))
        return TRUE;
    gboolean read = ms_login_call_attach(login, error) &&
                    ms_hydrate_find_login(&login->live, login->rules->scope, found, error);
    /* A bridge that stays armed must not keep the browser from going idle. */
    g_clear_pointer(&login->live.cdp, ms_cdp_free);
    return read;
}

void ms_login_call_warn_of_live_login(MsLoginCall *login, MsJson *stored)
{
    const char *domain = login->rules->scope->domain;
    g_autoptr(GError) error = NULL;
    gboolean found = FALSE;
    gboolean known = find_live_login(login, &found, &error);
    ms_json_set(stored, "live_login",
                known ? ms_json_build("%i", found) : ms_json_new_string(NULL));
    if (!known)
        ms_host_note(login->call->host, "cannot look into the profile's browser: %s",
                     error->message);
    if (found || !known)
        ms_host_note(login->call->host,
                     "the profile %s a live login for %s, which wins over this one. To use this "
                     "one, run `monosurf cookies restore %s --replace %s`",
                     known ? "already has" : "may have", domain, domain, login->option);
}
