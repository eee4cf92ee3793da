#include "command/mcp/sessions.h"

#include "command/mcp/tools.h"

struct MsSessions {
    const MsToolTerms *terms;
    guint64 key;       /* keeps these sessions apart from the person's, and from other servers' */
    GHashTable *names; /* of those that may be open */
};

MsSessions *ms_sessions_new(const MsToolTerms *terms)
{
    MsSessions sessions = {
        .terms = terms,
        .key = (guint64)g_random_int() << 32 | g_random_int(),
        .names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
    };
    return g_memdup2(&sessions, sizeof sessions);
}

static MsJson *call_in(const MsSessions *sessions, const char *name, const char *tool,
                       const MsJson *arguments, MsCancel *cancel)
{
    g_autoptr(MsJson) options = ms_json_copy(sessions->terms->options);
    ms_json_set(options, "session", ms_json_new_string(name));
    MsToolTerms terms = *sessions->terms;
    terms.options = options;
    return ms_tool_call(ms_tool_find(tool), arguments, &terms, cancel);
}

void ms_sessions_free(MsSessions *sessions)
{
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, sessions->names);
    for (gpointer name; g_hash_table_iter_next(&iterator, &name, NULL);)
        ms_json_free(call_in(sessions, name, "close", NULL, NULL));
    g_hash_table_unref(sessions->names);
    g_free(sessions);
}

static char *name_for(const MsSessions *sessions, const char *handle)
{
    g_autofree char *digest = g_compute_hmac_for_string(
        G_CHECKSUM_SHA256, (const guchar *)&sessions->key, sizeof sessions->key, handle, -1);
    return g_strdup_printf("mcp-%.16s", digest);
}

MsJson *ms_sessions_call(MsSessions *sessions, const MsMcpMessage *message, MsCancel *cancel)
{
    g_autoptr(MsJson) arguments =
        message->arguments ? ms_json_copy(message->arguments) : ms_json_new_object();
    g_autoptr(MsJson) handle =
        message->stateless ? ms_json_take(arguments, "session") : ms_json_new_string("");
    if (!ms_json_string(handle))
        return ms_json_build("{'content':[{'type':'text','text':%s}],'isError':true}",
                             "Failed: usage (exit 2)\n\"session\" is missing, or is not a string");

    const char *shared = ms_json_get_string(sessions->terms->options, "session");
    g_autofree char *own = shared ? NULL : name_for(sessions, ms_json_string(handle));
    if (own && g_str_equal(message->tool, "open"))
        g_hash_table_add(sessions->names, g_strdup(own));
    return call_in(sessions, own ? own : shared, message->tool, arguments, cancel);
}
