#include "site/trial.h"

#include "base/error.h"

static MsJson *to_value(const MsArg *arg, const char *word, GError **error)
{
    if (arg->type == MS_ARG_STRING)
        return ms_json_new_string(word);
    g_autoptr(MsJson) value = ms_json_parse(word, -1, MS_JSON_STRICT, NULL);
    if (ms_json_type(value) == (arg->type == MS_ARG_BOOLEAN ? MS_JSON_BOOLEAN : MS_JSON_NUMBER))
        return g_steal_pointer(&value);
    ms_error_set(error, MS_ERROR_USAGE, "usage", "\"%s\" is of the wrong type for %s", word,
                 arg->name);
    return NULL;
}

static MsJson *choose_arguments(const MsSiteRequest *request, const MsJson *words, GError **error)
{
    const MsPluginCommand *command = request->command;
    g_autoptr(MsJson) given = ms_json_new_object();
    const MsJson *word = ms_json_first(words);
    for (guint i = 0; i < command->args->len; i++, word = ms_json_next(word)) {
        const MsArg *arg = &g_array_index(command->args, MsArg, i);
        if (word || arg->example) {
            MsJson *value =
                word ? to_value(arg, ms_json_string(word), error) : ms_json_copy(arg->example);
            if (!value)
                return NULL;
            ms_json_set(given, arg->name, value);
        } else if (!request->saved_page &&
                   (arg->required || (!command->declares_args && !arg->mirrors_first))) {
            ms_error_set(error, MS_ERROR_USAGE, "untestable", "it needs a value for %s", arg->name);
            ms_error_set_hint(error, "Give it after the command's name, or declare an \"example\"");
            return NULL;
        }
    }
    if (!word)
        return g_steal_pointer(&given);
    ms_error_set(error, MS_ERROR_USAGE, "usage", "%s takes no argument \"%s\"", command->name,
                 ms_json_string(word));
    return NULL;
}

static MsJson *try_command(const MsSiteRequest *request, const MsJson *words, const MsHost *host,
                           GError **error)
{
    if (ms_plugin_command_acts(request->command)) {
        ms_error_set(error, MS_ERROR_USAGE, "untestable", "it acts on the site");
        ms_error_set_hint(error, "Try it with --dry-run");
        return NULL;
    }
    g_autoptr(MsJson) given = choose_arguments(request, words, error);
    MsSiteRequest trial = *request;
    trial.given = given;
    g_autoptr(MsJson) items = given ? ms_site_run(&trial, host, error) : NULL;
    if (!items || ms_json_first(items) || request->command->empty)
        return g_steal_pointer(&items);
    ms_error_set(error, MS_ERROR_CHECK, "no_items", "it gave no items");
    ms_error_set_hint(error, "Mend its selectors, or declare \"empty\" if the page may have none");
    return NULL;
}

MsJson *ms_trial_run(const MsSiteRequest *request, const MsJson *words, const MsHost *host,
                     GError **cause)
{
    g_autoptr(MsJson) items = try_command(request, words, host, cause);
    const char *status = items ? "ok" : ms_error_is(*cause, "untestable") ? "skipped" : "failed";
    const char *unshaped = request->command->shape ? NULL : "it declares no shape to check";
    g_autoptr(MsJson) count = items ? ms_json_new_number(ms_json_length(items)) : NULL;
    return ms_json_build("{'command':%s,'status':%s,'items':%p,'detail':%s}",
                         request->command->name, status, count,
                         items ? unshaped : (*cause)->message);
}
