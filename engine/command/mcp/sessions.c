#include "command/mcp/sessions.h"

#include "command/mcp/tools.h"
#include "keeper/control.h"

#define MOST_BROWSERS 8
#define TOO_MANY                                                                                   \
    "Failed: too_many_sessions (exit 5)\nWithout a profile each session has a browser, and the "   \
    "limit is " G_STRINGIFY(MOST_BROWSERS) ". Close a session of yours, or open a new tab in it"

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

/* The keepers are asked, since a session may have been closed, have expired, or never have begun.
 * One in a profile has no browser of its own. */
static guint count_other_browsers(const MsSessions *sessions, const char *own, MsCancel *cancel)
{
    guint count = 0;
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, sessions->names);
    for (gpointer name; g_hash_table_iter_next(&iterator, &name, NULL);) {
        g_autoptr(MsProfile) throwaway =
            g_str_equal(name, own) ? NULL : ms_profile_new_throwaway(name, NULL);
        g_autoptr(MsCdp) keeper = throwaway ? ms_keeper_dial(throwaway, cancel) : NULL;
        count += keeper != NULL;
    }
    return count;
}

static MsJson *failure(const char *text)
{
    return ms_json_build("{'content':[{'type':'text','text':%s}],'isError':true}", text);
}

MsJson *ms_sessions_call(MsSessions *sessions, const MsMcpMessage *message, MsCancel *cancel)
{
    g_autoptr(MsJson) arguments =
        message->arguments ? ms_json_copy(message->arguments) : ms_json_new_object();
    g_autoptr(MsJson) handle =
        message->stateless ? ms_json_take(arguments, "session") : ms_json_new_string("");
    if (!ms_json_string(handle))
        return failure("Failed: usage (exit 2)\n\"session\" is missing, or is not a string");

    const char *shared = ms_json_get_string(sessions->terms->options, "session");
    g_autofree char *own = shared ? NULL : name_for(sessions, ms_json_string(handle));
    if (own && g_str_equal(message->tool, "open")) {
        if (count_other_browsers(sessions, own, cancel) >= MOST_BROWSERS)
            return failure(TOO_MANY);
        g_hash_table_add(sessions->names, g_strdup(own));
    }
    return call_in(sessions, own ? own : shared, message->tool, arguments, cancel);
}
