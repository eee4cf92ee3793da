#include "session/held.h"

#include "base/error.h"
#include "base/file.h"
#include "base/url.h"
#include "browser/launch.h"
#include "keeper/control.h"
#include "page/navigate.h"
#include "session/confine.h"
#include "session/hydrate.h"
#include "session/ladder.h"
#include "store/profile-option.h"

#define NAME_CHARACTERS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_"
#define LONGEST_NAME 32
#define REMEMBER_SECONDS 2
/* The least that a step waits for another of its session, or for a tab to open. */
#define TURN_SECONDS 30

struct MsHeld {
    const MsHost *host;
    MsProfile *profile;
    MsConfine *confine;
    MsCdp *cdp;
    gboolean shared;
    int remembered_ref;
    MsStep *step;
};

static gboolean fail_no_session(const MsHeld *held, const char *name, GError **error)
{
    g_autofree char *option = held->profile->id ? ms_profile_option(held->profile) : NULL;
    g_clear_error(error);
    ms_error_set(error, MS_ERROR_USAGE, "no_session", "no page is open in the session \"%s\" %s%s",
                 name, option ? "with " : "without a profile", option ? option : "");
    return ms_hint(error, "Begin with `monosurf open URL`, and give each step the same --session "
                          "and --profile");
}

static gboolean choose_profile(MsHeld *held, const MsHeldOptions *options, GError **error)
{
    const char *name = options->name;
    if (!g_ascii_isalnum(*name) || name[strspn(name, NAME_CHARACTERS)] ||
        strlen(name) > LONGEST_NAME)
        return ms_fail(error, MS_ERROR_USAGE, "usage",
                       "a session's name is up to %d letters, digits, - and _", LONGEST_NAME);
    g_autoptr(MsStore) store = NULL;
    if (!options->session.ephemeral && !ms_ladder_choose(options->session.profile, MS_LADDER_SHORT,
                                                         held->host, &store, &held->profile, error))
        return FALSE;
    /* Other commands would go on using the connections that it had left unchecked. */
    if (held->profile && options->session.insecure) {
        ms_error_set(error, MS_ERROR_USAGE, "usage",
                     "steps take --insecure only without a profile");
        return ms_hint(error, "Add --ephemeral");
    }
    if (held->host->confinement) {
        held->confine = ms_confine_new(held->profile, held->host->confinement, error);
        const char *url = options->session.url;
        if (!held->confine || (url && !ms_confine_check(url, held->confine, error)))
            return FALSE;
    }
    return held->profile || (held->profile = ms_profile_new_throwaway(name, error));
}

static gboolean start_keeper(MsHeld *held, const MsSessionOptions *options, GError **error)
{
    MsManagedOptions launch = {
        .browser = options->browser, .headed = options->headed, .timeout = options->timeout};
    g_autoptr(MsJson) status = NULL;
    held->cdp = ms_keeper_connect(held->profile, &launch, held->host, &status, error);
    if (!held->cdp || !held->profile->id)
        return held->cdp != NULL;
    g_autoptr(MsStore) store = ms_store_open(error);
    MsLiveProfile live = {store, held->profile, held->cdp, held->host,
                          ms_deadline_in(MAX(options->timeout, MS_LAUNCH_SECONDS))};
    return store && ms_hydrate_url(&live, options->url, error);
}

static gboolean may_read(const char *url, gpointer confine)
{
    return ms_confine_may_read(confine, url);
}

static gboolean ask_keeper(const MsHeld *held, const char *method, GError **error)
{
    return ms_step_succeeded(
        ms_cdp_call(held->cdp, NULL, held->step->deadline, error, method, "{}"));
}

static gboolean resume(MsHeld *held, const MsJson *hold, double timeout, GError **error)
{
    MsPage *page = ms_page_adopt(held->cdp, ms_json_get_string(hold, "targetId"),
                                 ms_json_get_string(hold, "sessionId"), "about:blank", held->host);
    MsWarden warden = {ms_confine_check, may_read, ms_confine_stop_acting, held->confine};
    held->remembered_ref = (int)ms_json_get_number(hold, "nextRef", 1);
    held->shared = ms_json_get_boolean(hold, "shared");
    held->step = ms_step_new(page, held->confine ? warden : (MsWarden){0}, held->remembered_ref,
                             ms_deadline_in(timeout));
    ms_json_foreach(password, ms_json_get(hold, "passwords"))
        ms_passwords_add(held->step->passwords, ms_json_string(password));
    if (held->shared)
        ms_page_keep_rendering(page);

    if (!ask_keeper(held, "Keeper.resume", error))
        return FALSE;
    held->step->stops_at_dialog = TRUE;
    return !ms_json_get_boolean(hold, "insecure") ||
           ms_page_accept_any_certificate(page, held->step->deadline, error);
}

static gboolean take_turn(MsHeld *held, const MsHeldOptions *options, GError **error)
{
    const MsSessionOptions *session = &options->session;
    if (!session->url && !(held->cdp = ms_keeper_dial(held->profile, held->host->cancel)))
        return fail_no_session(held, options->name, error);
    if (session->url && !start_keeper(held, session, error))
        return FALSE;

    g_autoptr(MsJson) hold = ms_cdp_call(
        held->cdp, NULL, ms_deadline_in(MAX(session->timeout, TURN_SECONDS)), error, "Keeper.hold",
        "{'name':%s,'create':%i,'newTab':%i,'tab':%d,'insecure':%i,'expire':%f}", options->name,
        session->url != NULL, options->new_tab, options->tab, session->insecure, options->expire);
    /* The keeper is one from before there were steps, or has just stopped. */
    gboolean gone = ms_error_is(*error, "protocol") || ms_error_is(*error, "browser_gone");
    if (!hold && (session->url || !gone)) {
        g_prefix_error(error, "cannot get a turn in the session \"%s\": ", options->name);
        return FALSE;
    }
    int tab = (int)ms_json_get_number(hold, "tab", 0);
    if (!tab)
        return session->url ? ms_fail(error, MS_ERROR_BROWSER, "no_tab", "the browser gave no tab")
                            : fail_no_session(held, options->name, error);
    if (options->tab && tab != options->tab) {
        ms_error_set(error, MS_ERROR_CHECK, "no_tab", "there is no tab %d", options->tab);
        return ms_hint(error, "`monosurf tab` lists them");
    }
    return resume(held, hold, session->timeout, error);
}

MsHeld *ms_held_open(const MsHeldOptions *options, const MsHost *host, GError **error)
{
    g_autoptr(MsHeld) held = g_new0(MsHeld, 1);
    held->host = host;
    return choose_profile(held, options, error) && take_turn(held, options, error)
               ? g_steal_pointer(&held)
               : NULL;
}

static void hang_up(MsHeld *held)
{
    const MsStep *step = held->step;
    if (step && (step->next_ref > held->remembered_ref || step->new_password)) {
        ms_cdp_ignore_cancel(held->cdp);
        ms_json_free(ms_cdp_call(held->cdp, NULL, ms_deadline_in(REMEMBER_SECONDS), NULL,
                                 "Keeper.remember", "{'nextRef':%d,'password':%s}", step->next_ref,
                                 step->new_password));
    }
    g_clear_pointer(&held->step, ms_step_free);
    g_clear_pointer(&held->cdp, ms_cdp_free);
}

void ms_held_free(MsHeld *held)
{
    hang_up(held);
    g_clear_pointer(&held->confine, ms_confine_free);
    g_clear_pointer(&held->profile, ms_profile_free);
    g_free(held);
}

MsStep *ms_held_step(MsHeld *held)
{
    return held->step;
}

static MsJson *describe_tab(const MsHeld *held, const MsJson *tab, const MsJson *targets)
{
    const MsJson *target = ms_json_first(targets);
    while (target && !ms_json_equal(ms_json_get(target, "targetId"), ms_json_get(tab, "targetId")))
        target = ms_json_next(target);
    const char *url = ms_json_get_string(target, "url");
    gboolean quoted = url && ms_step_may_read(held->step, url);
    g_autofree char *origin = ms_url_origin(url);
    g_autofree char *masked = quoted ? ms_step_mask(held->step, url) : NULL;
    g_autofree char *title =
        quoted ? ms_step_mask(held->step, ms_json_get_string(target, "title")) : NULL;
    return ms_json_build("{'tab':%p,'current':%p,'title':%s,'url':%s}", ms_json_get(tab, "tab"),
                         ms_json_get(tab, "current"), title, quoted ? masked : origin);
}

MsJson *ms_held_tabs(MsHeld *held, GError **error)
{
    MsDeadline deadline = held->step->deadline;
    g_autoptr(MsJson) ours = ms_cdp_call(held->cdp, NULL, deadline, error, "Keeper.tabs", "{}");
    g_autoptr(MsJson) all =
        ours ? ms_cdp_call(held->cdp, NULL, deadline, error, "Target.getTargets", "{}") : NULL;
    if (!all)
        return NULL;
    MsJson *tabs = ms_json_new_array();
    ms_json_foreach(tab, ms_json_get(ours, "tabs"))
        ms_json_append(tabs, describe_tab(held, tab, ms_json_get(all, "targetInfos")));
    return tabs;
}

gboolean ms_held_close_tab(MsHeld *held, GError **error)
{
    return ask_keeper(held, "Keeper.closeTab", error);
}

gboolean ms_held_end(MsHeld *held, GError **error)
{
    if (held->profile->id)
        return ask_keeper(held, "Keeper.close", error);
    hang_up(held);
    g_autoptr(MsLock) stopped = ms_keeper_stop(held->profile, held->host->cancel, NULL, error);
    g_autofree char *folder = ms_profile_path(held->profile, NULL);
    return stopped && ms_file_remove(folder, error);
}

gboolean ms_held_is_shared(const MsHeld *held)
{
    return held->shared;
}

char *ms_held_download_folder(const MsHeld *held)
{
    return ms_profile_path(held->profile, "downloads");
}
