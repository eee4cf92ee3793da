#include "base/error.h"
#include "command/call.h"
#include "site/alias.h"
#include "site/official.h"
#include "site/registry/pull.h"

static gboolean pull_from(MsCall *call, const MsRemote *remote, const char *domain, GError **error)
{
    MsPullOptions options = {
        .host = call->host,
        .force = ms_call_flag(call, "force"),
        .dry_run = ms_call_flag(call, "dry-run"),
        .reviewed = ms_call_string(call, "checksum"),
    };
    MsJson *result = ms_pull(remote, domain, &options, error);
    if (!result)
        return FALSE;
    ms_pull_append(ms_call_text(call), result);
    if (!call->result)
        ms_call_return(call, ms_json_new_array());
    ms_json_append(call->result, result);
    return TRUE;
}

/* A site stays with the registry that it came from, so no other can slip in its own. */
static gboolean pull_one(MsCall *call, MsRemote *remote, const GPtrArray *registries,
                         GError **error)
{
    const char *domain = ms_call_string(call, "domain");
    remote->registry = ms_official_registry(registries, domain);
    if (remote->registry)
        return pull_from(call, remote, domain, error);
    for (guint i = 0; i < registries->len && (i == 0 || ms_error_is(*error, "not_published"));
         i++) {
        g_clear_error(error);
        remote->registry = registries->pdata[i];
        pull_from(call, remote, domain, error);
    }
    return !*error;
}

typedef struct {
    GPtrArray *known; /* every registry, whichever are being asked */
    GHashTable *met;  /* the domains that an earlier registry has answered for */
    guint current;    /* how many needed nothing */
    GError *refusal;  /* the worst of the errors that concern one plugin only */
} Round;

/* A plugin under a bundled site's second name would take that name's commands from it. */
static gboolean is_alias(const MsCall *call, const char *domain)
{
    g_autofree char *site = ms_site_name_parse(domain, NULL);
    if (g_str_equal(site, domain))
        return FALSE;
    ms_host_note(call->host, "skipped: %s is another name of %s", domain, site);
    return TRUE;
}

/* Fails only where the rest would fail too. */
static gboolean pull_listed(MsCall *call, const MsRemote *remote, Round *round, GError **error)
{
    g_autoptr(MsJson) entries = ms_remote_list(remote, "", error);
    ms_json_foreach(entry, entries) {
        const char *domain = ms_json_get_string(entry, "domain");
        const MsRegistry *home = ms_official_registry(round->known, domain);
        if ((home && !g_str_equal(home->key, remote->registry->key)) ||
            !g_hash_table_add(round->met, g_strdup(domain)) || is_alias(call, domain))
            continue;
        g_autoptr(GError) failure = NULL;
        if (ms_pull_is_current(remote->registry, entry))
            round->current++;
        else if (!pull_from(call, remote, domain, &failure))
            ms_host_note(call->host, "skipped: %s", failure->message);
        if (ms_error_is(failure, "timeout") || ms_error_is(failure, "unreachable") ||
            ms_error_is(failure, "cancelled")) {
            g_propagate_error(error, g_steal_pointer(&failure));
            return FALSE;
        }
        ms_error_keep_worst(&round->refusal, failure);
    }
    return entries != NULL;
}

static gboolean pull_all(MsCall *call, MsRemote *remote, const GPtrArray *registries,
                         GError **error)
{
    g_autoptr(GPtrArray) known = ms_registries_load(error);
    g_autoptr(GHashTable) met = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Round round = {known, met};
    ms_call_return(call, ms_json_new_array());
    for (guint i = 0; i < registries->len && !*error; i++) {
        remote->registry = registries->pdata[i];
        pull_listed(call, remote, &round, error);
    }
    ms_call_say(call, "%s: %u. Up to date already: %u.",
                ms_call_flag(call, "dry-run") ? "Available" : "Pulled",
                ms_json_length(call->result), round.current);
    g_autoptr(GError) refusal = round.refusal;
    if (!*error)
        *error = g_steal_pointer(&refusal);
    return !*error;
}

static gboolean pull(MsCall *call, GError **error)
{
    gboolean all = ms_call_flag(call, "all");
    if (all == (ms_call_value(call, "domain") != NULL) ||
        (all && ms_call_value(call, "checksum"))) {
        ms_error_set(error, MS_ERROR_USAGE, "usage",
                     "give either a domain or --all; --checksum goes with a domain");
        return ms_hint(error, "See `monosurf sites pull --help`");
    }
    g_autoptr(GPtrArray) registries = ms_registries_choose(ms_call_string(call, "registry"), error);
    g_autoptr(MsHttp) http = registries ? ms_http_new(call->host->cancel, error) : NULL;
    MsRemote remote = {http, .timeout = ms_call_number(call, "timeout")};
    return http && (all ? pull_all : pull_one)(call, &remote, registries, error);
}

static gboolean push(MsCall *call, GError **error)
{
    g_autoptr(GPtrArray) chosen = ms_registries_choose_one(ms_call_string(call, "registry"), error);
    g_autoptr(MsSite) site = chosen ? ms_site_load(ms_call_string(call, "domain"), error) : NULL;
    g_autoptr(MsHttp) http =
        site && ms_site_check(site, error) ? ms_http_new(call->host->cancel, error) : NULL;
    if (!http)
        return FALSE;
    MsRemote remote = {http, chosen->pdata[0], ms_call_number(call, "timeout")};
    g_autoptr(MsRelease) receipt = ms_remote_publish(&remote, site->plugin, error);
    if (!receipt)
        return FALSE;
    ms_call_say(call, "%s: published at %s as version %d, source %s, by %s", site->domain,
                remote.registry->url, receipt->version, receipt->source, receipt->publisher);
    return ms_call_return(
        call, ms_json_build("{'domain':%s,'version':%d,'source':%s,'publisher':%s,'checksum':%s,"
                            "'registry':%s}",
                            site->domain, receipt->version, receipt->source, receipt->publisher,
                            receipt->checksum, remote.registry->url));
}

static gboolean reset(MsCall *call, GError **error)
{
    const char *domain = ms_call_string(call, "domain");
    g_autoptr(MsLock) lock = ms_official_lock(call->host->cancel, error);
    g_autoptr(MsOfficial) official = lock ? ms_official_find(domain, error) : NULL;
    g_autofree char *backup = NULL;
    if (!official || !ms_official_install(official->plugin, &official->from, &backup, error))
        return FALSE;
    ms_call_say(call, "%s is now its official copy, source %s.", domain, official->from.source);
    if (backup)
        ms_call_say(call, "Your edit is kept as %s", backup);
    return ms_call_return(call, ms_json_build("{'domain':%s,'source':%s,'backup':%s}", domain,
                                              official->from.source, backup));
}

static const MsParam one_site[] = {
    {"domain", MS_PARAM_DOMAIN, NULL, "The site", MS_PARAM_POSITIONAL | MS_PARAM_REQUIRED},
    {0},
};

static const MsParam connection[] = {
    {"registry", MS_PARAM_TEXT, "URL", "Use this one of the added registries"},
    {"timeout", MS_PARAM_DURATION, "TIME", "Give up on a request after this long",
     .fallback = G_STRINGIFY(MS_REMOTE_SECONDS)},
    {0},
};

static const MsCommand commands[] = {
    {
        .path = "sites pull",
        .summary = "Install or update a plugin from a registry, and show what changed",
        .details =
            "Nothing is written unless the registry's key signed it, for this domain, and it "
            "is no older than the last. A person must review a dev plugin, and one that would "
            "replace a bundled plugin or another of a higher level.",
        .params = {MS_PARAMS({"domain", MS_PARAM_DOMAIN, NULL, "The site", MS_PARAM_POSITIONAL},
                             {"all", MS_PARAM_FLAG, NULL, "Pull every plugin that is offered"},
                             {"force", MS_PARAM_FLAG, NULL,
                              "Replace a local edit without asking, and keep it as a backup"},
                             {"dry-run", MS_PARAM_FLAG, NULL,
                              "Show what would change, and install nothing"},
                             {"checksum", MS_PARAM_TEXT, "SUM",
                              "Accept the plugin that --dry-run showed with this checksum"}),
                   connection},
        .examples = MS_EXAMPLES("sites pull example.com", "sites pull --all"),
        .effect = MS_EFFECT_CHANGES,
        .run = pull,
    },
    {
        .path = "sites push",
        .summary = "Publish a signed plugin to a registry",
        .params = {one_site, connection},
        .examples = MS_EXAMPLES("sites push example.com"),
        .effect = MS_EFFECT_CHANGES,
        .run = push,
    },
    {
        .path = "sites reset",
        .summary = "Restore a plugin's pulled or bundled copy, and keep your edit as a backup",
        .params = {one_site},
        .examples = MS_EXAMPLES("sites reset x.com"),
        .effect = MS_EFFECT_CHANGES,
        .run = reset,
    },
    {0},
};

const MsFamily ms_sites_remote_family = {"Registries", 16, commands};
