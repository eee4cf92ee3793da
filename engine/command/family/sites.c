#include "base/error.h"
#include "base/resource.h"
#include "command/call.h"
#include "command/render.h"
#include "plugin/review.h"
#include "site/sign.h"

/* Of MsSite: the one that the call names, or all. */
static GPtrArray *chosen_sites(const MsCall *call, GError **error)
{
    const char *domain = ms_call_string(call, "domain");
    if (!domain)
        return ms_site_load_all(error);
    MsSite *site = ms_site_load(domain, error);
    if (!site)
        return NULL;
    GPtrArray *sites = g_ptr_array_new_with_free_func((GDestroyNotify)ms_site_free);
    g_ptr_array_add(sites, site);
    return sites;
}

static const char *day_signed(const MsSite *site)
{
    return site->state == MS_SEAL_OK ? ms_json_get_string(site->seal, "verified") : NULL;
}

static MsJson *describe(const MsSite *site)
{
    MsJson *row = ms_json_build(
        "{'domain':%s,'state':%s,'source':%s,'verified':%s,'description':%s,'problem':%s}",
        site->domain, ms_site_state_name(site), ms_site_source(site), day_signed(site),
        site->plugin ? site->plugin->description : NULL,
        site->problem ? site->problem->message : NULL);
    ms_json_set(row, "origins", ms_review_origins(site->domain, site->plugin));
    ms_json_set(row, "commands", ms_review_commands(site->plugin, FALSE));
    return row;
}

static void add_to_list(MsSite *taken, gpointer data)
{
    g_autoptr(MsSite) site = taken;
    MsCall *call = data;
    ms_json_append(call->result, describe(site));
    if (site->problem)
        ms_host_note(call->host, "%s", site->problem->message);
}

static gboolean list(MsCall *call, GError **error)
{
    ms_call_return(call, ms_json_new_array());
    if (!ms_site_load_each(add_to_list, call, error)) {
        g_clear_pointer(&call->result, ms_json_free);
        return FALSE;
    }
    ms_render_table(ms_call_text(call), call->result,
                    (const char *[]){"domain", "state", "source", "commands", NULL});
    return TRUE;
}

static gboolean verify(MsCall *call, GError **error)
{
    g_autoptr(GPtrArray) sites = chosen_sites(call, error);
    if (!sites)
        return FALSE;
    ms_call_return(call, ms_json_new_array());
    for (guint i = 0; i < sites->len; i++) {
        const MsSite *site = sites->pdata[i];
        g_autofree char *tag = g_strdup_printf("[%s]", ms_site_state_name(site));
        g_autoptr(GError) refusal = NULL;
        if (ms_site_check(site, &refusal))
            ms_call_say(call, "%-10s %s: OK (verified: %s)", tag, site->domain, day_signed(site));
        else
            ms_call_say(call, "%-10s %s: %s", tag, site->domain,
                        site->state == MS_SEAL_TAMPERED ? "changed since it was signed"
                        : site->problem                 ? site->problem->message
                        : site->orphaned                ? "its registry is no longer trusted"
                                                        : "not signed with this data folder's key");
        ms_json_append(call->result, describe(site));
        ms_error_keep_worst(error, refusal);
    }
    return !*error;
}

static gboolean sign_one(MsCall *call, const MsSite *site, GError **error)
{
    if (site->problem) {
        g_propagate_error(error, g_error_copy(site->problem));
        return FALSE;
    }
    const char *reviewed = ms_call_string(call, "checksum");
    if (reviewed && !g_str_equal(reviewed, site->checksum)) {
        ms_error_set(error, MS_ERROR_REFUSED, "not_as_reviewed",
                     "the plugin for %s is not the one that was reviewed", site->domain);
        return ms_hint(error, "Review it again");
    }
    if (site->state == MS_SEAL_OK)
        return TRUE;

    g_autoptr(MsJson) changes = ms_site_changes(site);
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(MsJson) row = ms_review_new(site->plugin, changes);
    ms_review_append(text, row);
    /* Taking the seal off an altered plugin must not spare it the question. */
    gboolean altered = site->state == MS_SEAL_TAMPERED || site->orphaned || ms_json_first(changes);
    gboolean agreed = !ms_call_flag(call, "dry-run") &&
                      (!altered || ms_call_value(call, "domain") ||
                       ms_host_confirm(call->host, "%s %s:\n%sSign it?", site->domain,
                                       site->orphaned ? "is from a registry that was removed"
                                                      : "has changed since it was signed",
                                       text->str));
    if (agreed && !ms_site_sign(site, error))
        return FALSE;

    ms_json_set(row, "checksum", ms_json_new_string(site->checksum));
    if (ms_call_flag(call, "dry-run"))
        ms_json_set(row, "document", ms_json_copy(site->plugin->document));
    ms_json_set(row, "signed", ms_json_build("%i", agreed));
    ms_json_append(call->result, g_steal_pointer(&row));
    ms_call_say(call, "%s %s", agreed ? "Signed" : "Did not sign", site->domain);
    g_string_append(ms_call_text(call), text->str);
    return agreed || ms_call_flag(call, "dry-run") || ms_site_check(site, error);
}

static gboolean sign(MsCall *call, GError **error)
{
    g_autoptr(GPtrArray) sites = chosen_sites(call, error);
    if (!sites)
        return FALSE;
    ms_call_return(call, ms_json_new_array());
    for (guint i = 0; i < sites->len; i++) {
        g_autoptr(GError) failure = NULL;
        if (!sign_one(call, sites->pdata[i], &failure) && sites->len > 1)
            ms_call_say(call, "Skipped: %s", failure->message);
        ms_error_keep_worst(error, failure);
    }
    if (!call->text && !*error)
        ms_call_say(call, "Already signed; nothing has changed.");
    return !*error;
}

static gboolean show_guide(MsCall *call, G_GNUC_UNUSED GError **error)
{
    g_string_append(ms_call_text(call), ms_resource_get("docs/plugins.md"));
    return TRUE;
}

static const MsParam one_or_all[] = {
    {"domain", MS_PARAM_DOMAIN, NULL, "The site; all of them if left out", MS_PARAM_POSITIONAL},
    {0},
};

static const MsParam sign_params[] = {
    {"dry-run", MS_PARAM_FLAG, NULL, "Show what changed, and sign nothing"},
    {"checksum", MS_PARAM_TEXT, "SUM", "Sign only the content that --dry-run --json gave this for"},
    {0},
};

static const MsCommand commands[] = {
    {
        .path = "sites",
        .summary = "List the installed site plugins",
        .examples = MS_EXAMPLES("sites", "sites --json"),
        .for_agents = MS_FOR_AGENTS(NULL),
        .run = list,
    },
    {
        .path = "sites help",
        .summary = "Show how to write a plugin",
        .examples = MS_EXAMPLES("sites help"),
        .run = show_guide,
    },
    {
        .path = "sites sign",
        .summary = "Trust a plugin as it now is, and show what changed",
        .details = "Without a domain, a plugin that has changed since it was signed is signed "
                   "again only if you confirm at a terminal.",
        .params = {one_or_all, sign_params},
        .examples = MS_EXAMPLES("sites sign example.com"),
        .effect = MS_EFFECT_CHANGES,
        .run = sign,
    },
    {
        .path = "sites verify",
        .summary = "Check the plugins' seals",
        .params = {one_or_all},
        .examples = MS_EXAMPLES("sites verify"),
        .run = verify,
    },
    {0},
};

const MsFamily ms_sites_family = {"Sites", 10, commands};
