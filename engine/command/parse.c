#include "command/parse.h"

#include "base/error.h"
#include "base/text.h"
#include "command/files.h"
#include "command/program.h"
#include "command/render.h"
#include "command/select.h"
#include "command/words.h"

typedef struct {
    MsCall *call;
    GPtrArray *params;
    const MsParam *read_input; /* the parameter that took the host's input */
} Parser;

static MsJson *values_of(const Parser *parser, const MsParam *param)
{
    return param->flags & MS_PARAM_OF_PLUGIN ? parser->call->plugin_values : parser->call->values;
}

static gboolean is_given(const Parser *parser, const MsParam *param)
{
    return ms_json_get(values_of(parser, param), param->name) != NULL;
}

/* A flag that is given as false asks for nothing. */
static gboolean is_in_force(const Parser *parser, const MsParam *param)
{
    const MsJson *value = ms_json_get(values_of(parser, param), param->name);
    return param->type == MS_PARAM_FLAG ? ms_json_is_true(value) : value != NULL;
}

static char *read_input(Parser *parser, const MsParam *param, GError **error)
{
    const MsHost *host = parser->call->host;
    if (parser->read_input || !host->read_input) {
        ms_error_set(error, MS_ERROR_USAGE, "usage", "there is no input left for \"-\" to mean");
        return NULL;
    }
    parser->read_input = param;
    return host->read_input(host, error);
}

static gboolean assign(Parser *parser, const MsParam *param, const char *text, GError **error)
{
    g_autofree char *label = ms_param_label(param);
    MsJson *values = values_of(parser, param);
    gboolean repeated = param->flags & MS_PARAM_REPEATED;
    if (!repeated && param->type != MS_PARAM_FLAG && is_given(parser, param))
        return ms_fail(error, MS_ERROR_USAGE, "usage", "%s is given twice", label);

    g_autofree char *input = NULL;
    const MsHost *host = parser->call->host;
    if (param->flags & MS_PARAM_STDIN && g_str_equal(text, "-") && !host->confinement)
        text = input = read_input(parser, param, error);
    else if (param->type == MS_PARAM_FILE)
        text = input = ms_files_resolve(host, text, error);
    MsJson *value = text ? ms_param_read(param, text, error) : NULL;
    if (!value) {
        g_prefix_error(error, "%s: ", label);
        return FALSE;
    }

    if (repeated && !is_given(parser, param))
        ms_json_set(values, param->name, ms_json_new_array());
    if (repeated)
        ms_json_append(ms_json_get(values, param->name), value);
    else
        ms_json_set(values, param->name, value);
    return TRUE;
}

static gboolean fail_unknown_option(const Parser *parser, const char *word, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < parser->params->len; i++)
        g_ptr_array_add(names, (gpointer)((const MsParam *)parser->params->pdata[i])->name);
    g_ptr_array_add(names, NULL);

    g_autofree char *option = g_strndup(word, strcspn(word, "="));
    const char *nearest =
        ms_text_nearest(option + strspn(option, "-"), (const char *const *)names->pdata);
    if (nearest)
        return ms_fail(error, MS_ERROR_USAGE, "usage", "unknown option %s; did you mean --%s?",
                       option, nearest);
    return ms_fail(error, MS_ERROR_USAGE, "usage",
                   "unknown option %s; if it is text, put -- before it", option);
}

/* Advances `words` past the option's value, if that is a word of its own. */
static gboolean read_option(Parser *parser, const char *const **words, GError **error)
{
    const char *word = **words;
    const MsParam *param = ms_word_find_param(word, parser->params);
    if (!param)
        return fail_unknown_option(parser, word, error);
    if (strchr(word, '='))
        return assign(parser, param, strchr(word, '=') + 1, error);
    if (param->type == MS_PARAM_FLAG)
        return assign(parser, param, "true", error);

    const char *value = *++*words;
    if (!value || (ms_word_is_option(value) && ms_word_find_param(value, parser->params)))
        return ms_fail(error, MS_ERROR_USAGE, "usage", "%s needs a value", word);
    return assign(parser, param, value, error);
}

static gboolean read_positional(Parser *parser, const char *word, GError **error)
{
    for (guint i = 0; i < parser->params->len; i++) {
        const MsParam *param = parser->params->pdata[i];
        if (param->flags & MS_PARAM_POSITIONAL &&
            (param->flags & MS_PARAM_REPEATED || !is_given(parser, param)))
            return assign(parser, param, word, error);
    }
    return ms_fail(error, MS_ERROR_USAGE, "usage",
                   "unexpected argument \"%s\"; text with spaces needs quotes", word);
}

/* Options go first, so that an argument given by name leaves its place to the next one. */
static gboolean read_words(Parser *parser, const char *const *words, GError **error)
{
    g_autoptr(GPtrArray) positionals = g_ptr_array_new();
    for (gboolean options = TRUE; *words; words++) {
        if (options && g_str_equal(*words, "--"))
            options = FALSE;
        else if (!options || !ms_word_is_option(*words))
            g_ptr_array_add(positionals, (gpointer)*words);
        else if (!read_option(parser, &words, error))
            return FALSE;
    }
    for (guint i = 0; i < positionals->len && !ms_call_flag(parser->call, "help"); i++)
        if (!read_positional(parser, positionals->pdata[i], error))
            return FALSE;
    return TRUE;
}

static gboolean check_company(const Parser *parser, const MsParam *param, GError **error)
{
    if (param->needs && !ms_call_value(parser->call, param->needs))
        return ms_fail(error, MS_ERROR_USAGE, "usage", "--%s needs --%s", param->name,
                       param->needs);
    for (guint i = 0; param->excludes && i < parser->params->len; i++) {
        const MsParam *other = parser->params->pdata[i];
        if (other != param && g_strcmp0(other->excludes, param->excludes) == 0 &&
            is_in_force(parser, other))
            return ms_fail(error, MS_ERROR_USAGE, "usage", "--%s and --%s cannot be combined",
                           param->name, other->name);
    }
    return TRUE;
}

static gboolean fill_in(Parser *parser, const MsParam *param, GError **error)
{
    const char *inherited = param->variable ? g_getenv(param->variable) : NULL;
    const char *text = inherited && *inherited ? inherited : param->fallback;
    if (text)
        return assign(parser, param, text, error);
    g_autofree char *label = ms_param_label(param);
    return !(param->flags & MS_PARAM_REQUIRED) ||
           ms_fail(error, MS_ERROR_USAGE, "usage", "%s is missing", label);
}

static gboolean complete(Parser *parser, GError **error)
{
    GPtrArray *params = parser->params;
    for (guint i = 0; i < params->len; i++)
        if (is_in_force(parser, params->pdata[i]) &&
            !check_company(parser, params->pdata[i], error))
            return FALSE;
    for (guint i = 0; i < params->len; i++)
        if (!is_given(parser, params->pdata[i]) && !fill_in(parser, params->pdata[i], error))
            return FALSE;
    return TRUE;
}

static MsFormat format_asked_for(const char *const *argv)
{
    for (; *argv && !g_str_equal(*argv, "--"); argv++) {
        if (g_str_equal(*argv, "--json"))
            return MS_FORMAT_JSON;
        if (g_str_equal(*argv, "--format"))
            return ms_format_from_name(argv[1]);
        if (g_str_has_prefix(*argv, "--format="))
            return ms_format_from_name(strchr(*argv, '=') + 1);
    }
    return MS_FORMAT_TEXT;
}

gboolean ms_call_hint_help(const MsCall *call, GError **error)
{
    gboolean top = g_str_equal(call->command->path, "help");
    return ms_hint(error, "See `%s %s%s--help`", ms_program.name, top ? "" : call->command->path,
                   top ? "" : " ");
}

gboolean ms_call_parse(MsCall *call, const char *const *argv, GError **error)
{
    call->format = format_asked_for(argv);
    g_autoptr(GPtrArray) words = ms_call_select(call, argv, error);
    if (!words)
        return FALSE;

    g_autoptr(GPtrArray) params = ms_command_params(call->command, TRUE);
    Parser parser = {.call = call, .params = params};
    if (!read_words(&parser, (const char *const *)words->pdata, error) ||
        (!ms_call_flag(call, "help") && !complete(&parser, error)))
        return ms_call_hint_help(call, error);
    call->format = ms_call_flag(call, "json") ? MS_FORMAT_JSON
                                              : ms_format_from_name(ms_call_string(call, "format"));
    return TRUE;
}

static gboolean assign_value(Parser *parser, const MsParam *param, const MsJson *value,
                             GError **error)
{
    MsJsonType type = ms_json_type(value);
    gboolean list = type == MS_JSON_ARRAY;
    if (type == MS_JSON_OBJECT || (list && !(param->flags & MS_PARAM_REPEATED)))
        return ms_fail(error, MS_ERROR_USAGE, "usage", "\"%s\" takes one value", param->name);
    if (type == MS_JSON_NULL || (param->type == MS_PARAM_FLAG && type == MS_JSON_BOOLEAN &&
                                 !ms_json_is_true(value) && !param->fallback))
        return TRUE;
    for (const MsJson *one = list ? ms_json_first(value) : value; one;
         one = list ? ms_json_next(one) : NULL) {
        g_autofree char *text = ms_json_to_text(one);
        if (!assign(parser, param, text, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean assign_members(Parser *parser, const MsJson *members, MsParamFlags of_plugin,
                               GError **error)
{
    ms_json_foreach(member, members) {
        const MsParam *param = NULL;
        for (guint i = 0; i < parser->params->len; i++) {
            const MsParam *other = parser->params->pdata[i];
            if ((other->flags & MS_PARAM_OF_PLUGIN) == of_plugin &&
                g_str_equal(other->name, ms_json_key(member)))
                param = other;
        }
        if (!param)
            return ms_fail(error, MS_ERROR_USAGE, "usage", "`%s` has no argument \"%s\"",
                           parser->call->command->path, ms_json_key(member));
        if (!assign_value(parser, param, member, error))
            return FALSE;
    }
    return TRUE;
}

gboolean ms_call_parse_named(MsCall *call, const MsJson *values, const MsJson *plugin_values,
                             GError **error)
{
    g_autoptr(GPtrArray) params = ms_command_params(call->command, FALSE);
    Parser parser = {.call = call, .params = params};
    return assign_members(&parser, values, 0, error) &&
           assign_members(&parser, plugin_values, MS_PARAM_OF_PLUGIN, error) &&
           complete(&parser, error);
}
