#include "command/words.h"

#include "base/deadline.h"
#include "base/error.h"
#include "base/url.h"
#include "command/program.h"
#include "site/alias.h"

gboolean ms_word_is_option(const char *word)
{
    const char *name = word + MIN(strspn(word, "-"), 2);
    return name > word && g_ascii_isalpha(*name) && strcspn(name, " \t\n") >= strcspn(name, "=");
}

static gboolean names(const char *word, const MsParam *param)
{
    if (word[1] != '-')
        return word[1] == param->letter && !word[2];
    gsize length = strcspn(word + 2, "=");
    return strlen(param->name) == length && strncmp(word + 2, param->name, length) == 0;
}

const MsParam *ms_word_find_param(const char *word, GPtrArray *params)
{
    const MsParam *found = NULL;
    for (guint i = 0; i < params->len; i++)
        if (names(word, params->pdata[i]) && (!found || found->flags & MS_PARAM_OF_PLUGIN))
            found = params->pdata[i];
    return found;
}

/* An option has the same arity in every built-in command; a unit test sees to that. */
static gboolean takes_next_word(const char *option)
{
    for (const MsCommand *const *command = ms_commands(); *command; command++) {
        g_autoptr(GPtrArray) params = ms_command_params(*command, TRUE);
        const MsParam *param = ms_word_find_param(option, params);
        if (param)
            return param->type != MS_PARAM_FLAG && !strchr(option, '=');
    }
    return FALSE;
}

guint ms_words_next_positional(const char *const *argv, guint start)
{
    guint i = start;
    while (argv[i] && ms_word_is_option(argv[i]))
        i += argv[i + 1] && takes_next_word(argv[i]) ? 2 : 1;
    return i;
}

char *ms_param_label(const MsParam *param)
{
    return param->flags & MS_PARAM_POSITIONAL ? g_ascii_strup(param->name, -1)
                                              : g_strconcat("--", param->name, NULL);
}

static MsJson *refuse(const char *text, const char *expected, GError **error)
{
    ms_error_set(error, MS_ERROR_USAGE, "usage", "\"%s\" is not %s", text, expected);
    return NULL;
}

static MsJson *read_choice(const char *const *choices, const char *text, GError **error)
{
    for (const char *const *choice = choices; *choice; choice++)
        if (g_ascii_strcasecmp(*choice, text) == 0)
            return ms_json_new_string(*choice);
    g_autofree char *list = g_strjoinv(", ", (GStrv)choices);
    g_autofree char *expected = g_strconcat("one of ", list, NULL);
    return refuse(text, expected, error);
}

/* Read as JSON, so that a long number keeps its digits. */
static MsJson *read_number(MsParamType type, const char *text, GError **error)
{
    g_autoptr(MsJson) value = ms_json_parse(text, -1, MS_JSON_STRICT, NULL);
    gboolean number = ms_json_type(value) == MS_JSON_NUMBER;
    gboolean whole = number && !strpbrk(text, ".eE");
    double amount = ms_json_number(value, 0);
    if (type == MS_PARAM_COUNT && (!whole || amount < 1 || amount > G_MAXINT))
        return refuse(text, "a whole number from 1 to 2147483647", error);
    if (type == MS_PARAM_INTEGER && !whole)
        return refuse(text, "a whole number", error);
    return number ? g_steal_pointer(&value) : refuse(text, "a number", error);
}

static MsJson *take_string(char *text)
{
    g_autofree char *owned = text;
    return owned ? ms_json_new_string(owned) : NULL;
}

MsJson *ms_param_read(const MsParam *param, const char *text, GError **error)
{
    if (param->type != MS_PARAM_FILE && !g_utf8_validate(text, -1, NULL)) {
        ms_error_set(error, MS_ERROR_USAGE, "usage", "the text is not valid UTF-8");
        return NULL;
    }
    double seconds = 0;
    switch (param->type) {
    case MS_PARAM_FLAG:
        if (!g_str_equal(text, "true") && !g_str_equal(text, "false"))
            return refuse(text, "true or false", error);
        return ms_json_build("%i", *text == 't');
    case MS_PARAM_COUNT:
    case MS_PARAM_INTEGER:
    case MS_PARAM_NUMBER:
        return read_number(param->type, text, error);
    case MS_PARAM_DURATION:
        return ms_duration_parse(text, &seconds, error) ? ms_json_new_number(seconds) : NULL;
    case MS_PARAM_DOMAIN:
        /* Only a program that runs the bundled sites has their second names built in. */
        return take_string(ms_program.runs_sites ? ms_site_name_parse(text, error)
                                                 : ms_domain_parse(text, error));
    case MS_PARAM_URL:
        return take_string(ms_url_from_user(text, error));
    case MS_PARAM_FILE:
        return *text ? ms_json_new_string(text) : refuse(text, "a file's name", error);
    case MS_PARAM_TEXT:
        break;
    }
    return param->choices ? read_choice(param->choices, text, error) : ms_json_new_string(text);
}
