#include "model/state.h"

#include "model/job.h"

typedef struct {
    MsTopics topic;
    const char *command;
    MsJson *value;
    GError *problem;
    gboolean loading;
    gboolean stale; /* something changed while it was loading */
} Listing;

typedef struct {
    MsTopics topics;
    MsObserver *observer;
    gpointer data;
} Subscription;

static Listing listings[] = {
    {MS_TOPIC_PROFILES, "profile list"}, {MS_TOPIC_SITES, "sites"},
    {MS_TOPIC_LOGINS, "cookies list"},   {MS_TOPIC_GRANTS, "grants"},
    {MS_TOPIC_BRIDGE, "bridge status"},  {0},
};
static GSList *subscriptions;
static MsTopics loaded;

void ms_state_observe(MsTopics topics, MsObserver *observer, gpointer data)
{
    Subscription subscription = {topics, observer, data};
    subscriptions = g_slist_append(subscriptions, g_memdup2(&subscription, sizeof subscription));
}

void ms_state_announce(MsTopics topics)
{
    for (GSList *link = subscriptions; link; link = link->next) {
        const Subscription *subscription = link->data;
        if (subscription->topics & topics)
            subscription->observer(subscription->data);
    }
}

static void on_listed(MsJob *job, gpointer data)
{
    Listing *listing = data;
    const GError *problem = ms_job_error(job);
    MsTopics changes = problem || listing->problem ? MS_TOPIC_PROBLEM : 0;
    if (!(loaded & listing->topic) || !ms_json_equal(listing->value, ms_job_result(job))) {
        changes |= listing->topic;
        ms_json_free(listing->value);
        listing->value = ms_job_take_result(job);
    }
    g_clear_error(&listing->problem);
    listing->problem = problem ? g_error_copy(problem) : NULL;
    listing->loading = FALSE;
    loaded |= listing->topic;
    if (listing->stale)
        ms_state_reload(listing->topic);
    ms_state_announce(changes);
}

void ms_state_reload(MsTopics topics)
{
    for (Listing *listing = listings; listing->topic; listing++) {
        if (!(listing->topic & topics))
            continue;
        listing->stale = listing->loading;
        if (!listing->loading)
            ms_job_start(ms_job_words(listing->command, NULL), NULL, NULL, on_listed, listing);
        listing->loading = TRUE;
    }
}

gboolean ms_state_is_loaded(MsTopics topics)
{
    return (loaded & topics) == topics;
}

const MsJson *ms_state_get(MsTopics topic)
{
    const Listing *listing = listings;
    while (listing->topic && listing->topic != topic)
        listing++;
    return listing->value;
}

const GError *ms_state_problem(void)
{
    const Listing *listing = listings;
    while (listing->topic && !listing->problem)
        listing++;
    return listing->problem;
}

gboolean ms_row_has(const MsJson *row, const char *field, const char *text)
{
    return text && g_strcmp0(ms_json_get_string(row, field), text) == 0;
}

static const MsJson *find(MsTopics topic, const char *field, const char *text)
{
    ms_json_foreach(row, ms_state_get(topic))
        if (ms_row_has(row, field, text))
            return row;
    return NULL;
}

const MsJson *ms_state_profile(const char *name)
{
    return find(MS_TOPIC_PROFILES, "name", name);
}

const MsJson *ms_state_site(const char *domain)
{
    return find(MS_TOPIC_SITES, "domain", domain);
}

static const MsJson *find_of_site(MsTopics topic, const char *profile, const char *domain,
                                  const char *access)
{
    ms_json_foreach(row, ms_state_get(topic))
        if (ms_row_has(row, "domain", domain) && ms_row_has(row, "profile", profile) &&
            (!access || ms_row_has(row, "access", access)))
            return row;
    return NULL;
}

const MsJson *ms_state_login(const char *profile, const char *domain)
{
    return find_of_site(MS_TOPIC_LOGINS, profile, domain, NULL);
}

const MsJson *ms_state_grant(const char *profile, const char *domain, const char *access)
{
    return find_of_site(MS_TOPIC_GRANTS, profile, domain, access);
}

gboolean ms_state_allows(const char *profile, const char *domain, const char *access)
{
    return ms_row_has(ms_state_grant(profile, domain, access), "state", "active");
}

const MsJson *ms_state_bridges(void)
{
    return ms_json_get(ms_state_get(MS_TOPIC_BRIDGE), "armed");
}

gboolean ms_login_has_lapsed(const MsJson *login)
{
    return ms_row_has(login, "state", "signed_out") || ms_row_has(login, "state", "expired");
}
