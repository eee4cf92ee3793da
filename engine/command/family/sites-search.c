#include "command/call.h"
#include "command/render.h"
#include "site/index.h"
#include "site/registry/remote.h"

static gboolean rebuild(MsCall *call, GError **error)
{
    g_autoptr(MsStore) store = ms_store_open(error);
    int count = store ? ms_index_rebuild(store, error) : -1;
    if (count < 0)
        return FALSE;
    ms_call_say(call, "Indexed %d sites.", count);
    return ms_call_return(call, ms_json_build("{'sites':%d}", count));
}

static MsJson *search_installed(const char *query, guint limit, GError **error)
{
    g_autoptr(MsStore) store = ms_store_open(error);
    return store ? ms_index_search(store, query, limit, error) : NULL;
}

static gboolean search(MsCall *call, GError **error)
{
    g_autoptr(GString) query = g_string_new(NULL);
    ms_json_foreach(word, ms_call_value(call, "query"))
        g_string_append_printf(query, "%s ", ms_json_string(word));
    guint limit = (guint)ms_call_number(call, "limit");
    gboolean remote = ms_call_flag(call, "remote");
    MsJson *found = remote ? ms_remote_search(query->str, limit, call->host->cancel, error)
                           : search_installed(query->str, limit, error);
    if (!ms_call_return(call, found))
        return FALSE;
    if (call->format != MS_FORMAT_TEXT)
        return TRUE;
    if (!ms_json_first(call->result))
        ms_host_note(call->host, "no site has all of those words%s",
                     remote ? "" : "; `monosurf sites` lists them all");
    ms_render_table(ms_call_text(call), call->result,
                    remote ? (const char *[]){"domain", "source", "publisher", "description", NULL}
                           : (const char *[]){"domain", "description", NULL});
    return TRUE;
}

static const MsCommand commands[] = {
    {
        .path = "sites search",
        .summary = "Find installed sites by domain, tag, description or command",
        .details =
            "A site must have every word, or a word that starts with it. The best come first.",
        .params = {MS_PARAMS({"query", MS_PARAM_TEXT, NULL, "Words to look for",
                              MS_PARAM_POSITIONAL | MS_PARAM_REQUIRED | MS_PARAM_REPEATED},
                             {"limit", MS_PARAM_COUNT, "N", "Return at most N sites"},
                             {"remote", MS_PARAM_FLAG, NULL,
                              "Search the registries instead, by domain, tag or description"})},
        .examples = MS_EXAMPLES("sites search \"tech news\"", "sites search books --remote"),
        .for_agents = MS_FOR_AGENTS("query"),
        .run = search,
    },
    {
        .path = "sites index",
        .summary = "Build the search index again",
        .details = "`sites search` notices changed files by itself, so this is seldom needed.",
        .examples = MS_EXAMPLES("sites index"),
        .run = rebuild,
    },
    {0},
};

const MsFamily ms_sites_search_family = {"Sites", 11, commands};
