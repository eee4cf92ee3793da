#include "command/select.h"

#include "base/error.h"
#include "base/text.h"
#include "command/program.h"
#include "command/site-command.h"
#include "command/words.h"

static const char *peek_positional(GPtrArray *words)
{
    return words->pdata[ms_words_next_positional((const char *const *)words->pdata, 0)];
}

static const char *take_positional(GPtrArray *words)
{
    guint index = ms_words_next_positional((const char *const *)words->pdata, 0);
    return words->pdata[index] ? g_ptr_array_remove_index(words, index) : NULL;
}

static gboolean remove_word(GPtrArray *words, const char *word)
{
    for (guint i = 0; words->pdata[i]; i++)
        if (g_str_equal(words->pdata[i], word))
            return g_ptr_array_remove_index(words, i) != NULL;
    return FALSE;
}

static gboolean looks_like_domain(const char *word)
{
    return strpbrk(word, ".:") || g_ascii_strncasecmp(word, "localhost", strlen("localhost")) == 0;
}

static gboolean takes_positionals(const MsCommand *command)
{
    g_autoptr(GPtrArray) params = ms_command_params(command, FALSE);
    for (guint i = 0; i < params->len; i++)
        if (((const MsParam *)params->pdata[i])->flags & MS_PARAM_POSITIONAL)
            return TRUE;
    return FALSE;
}

static gboolean fail_unknown(const char *path, const char *word, GStrv known, GError **error)
{
    const char *space = *path ? " " : "";
    const char *nearest = word ? ms_text_nearest(word, (const char *const *)known) : NULL;
    g_autofree char *list = g_strjoinv(", ", known);
    if (word)
        ms_error_set(error, MS_ERROR_USAGE, "usage", "there is no command \"%s%s%s\"", path, space,
                     word);
    else
        ms_error_set(error, MS_ERROR_USAGE, "usage", "\"%s\" needs one of: %s", path, list);
    if (nearest)
        return ms_hint(error, "Did you mean `%s %s%s%s`?", ms_program.name, path, space, nearest);
    return ms_hint(error, "See `%s %s%s--help`", ms_program.name, path, space);
}

/* With no command, or only the first word of several, there is just help to give. */
static gboolean select_help(MsCall *call, GPtrArray *words, const char *topic)
{
    gboolean version = !topic && (remove_word(words, "--version") || remove_word(words, "-V"));
    call->command = ms_command_find(version ? "version" : "help");
    while (remove_word(words, "--help") || remove_word(words, "-h"))
        continue;
    if (topic)
        g_ptr_array_insert(words, 0, (gpointer)topic);
    return TRUE;
}

static gboolean asks_for_help(GPtrArray *words)
{
    const char *const *argv = (const char *const *)words->pdata;
    return g_strv_contains(argv, "--help") || g_strv_contains(argv, "-h");
}

static gboolean select_built_in(MsCall *call, GPtrArray *words, const char *first, GError **error)
{
    call->command = ms_command_find(first);
    g_auto(GStrv) children = ms_command_next_words(first);
    if (!call->command && !*children) {
        g_auto(GStrv) firsts = ms_command_next_words("");
        return fail_unknown("", first, firsts, error);
    }

    const char *second = *children ? peek_positional(words) : NULL;
    g_autofree char *path = g_strconcat(first, " ", second, NULL);
    if (second && ms_command_find(path)) {
        take_positional(words);
        call->command = ms_command_find(path);
        return TRUE;
    }
    if (!call->command && !second && asks_for_help(words))
        return select_help(call, words, first);
    if (!call->command || (second && !takes_positionals(call->command)))
        return fail_unknown(first, second, children, error);
    return TRUE;
}

static gboolean select_site(MsCall *call, GPtrArray *words, const char *domain, GError **error)
{
    const char *name = take_positional(words);
    /* The site's listing is its help. */
    if (!name)
        while (remove_word(words, "--help") || remove_word(words, "-h"))
            continue;
    call->site = ms_site_command_new(domain, name, error);
    call->command = call->site ? ms_site_command_record(call->site) : NULL;
    return call->site != NULL;
}

GPtrArray *ms_call_select(MsCall *call, const char *const *argv, GError **error)
{
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    for (const char *const *word = argv; *word; word++)
        g_ptr_array_add(words, (gpointer)*word);
    g_ptr_array_add(words, NULL);

    const char *first = take_positional(words);
    gboolean site = first && ms_program.runs_sites && looks_like_domain(first);
    gboolean selected = !first ? select_help(call, words, NULL)
                        : site ? select_site(call, words, first, error)
                               : select_built_in(call, words, first, error);
    return selected ? g_steal_pointer(&words) : NULL;
}
