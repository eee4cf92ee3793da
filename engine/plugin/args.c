#include "plugin/args.h"

#include "base/error.h"
#include "plugin/pattern.h"
#include "plugin/shape.h"
#include "plugin/template.h"

#define MAX_ARGS 64

static const char *const type_names[] = {"string", "integer", "number", "boolean", NULL};

/* The names that the first argument goes by. */
static const char *const first_names[] = {"query", "id", "text", NULL};

static const MsField arg_fields[] = {
    {"name", MS_FIELD_TEXT, .required = TRUE},
    {"type", MS_FIELD_TEXT, .choices = type_names},
    {"default", MS_FIELD_ANY},
    {"required", MS_FIELD_BOOLEAN},
    {"help", MS_FIELD_TEXT},
    {"example", MS_FIELD_ANY},
    {"pattern", MS_FIELD_CHOICES},
    {0},
};

gboolean ms_is_name(const char *text)
{
    return g_ascii_isalnum(*text) && !text[strspn(text, MS_NAME_CHARACTERS)];
}

static void arg_clear(MsArg *arg)
{
    g_free(arg->name);
}

GArray *ms_args_new(void)
{
    GArray *args = g_array_new(FALSE, FALSE, sizeof(MsArg));
    g_array_set_clear_func(args, (GDestroyNotify)arg_clear);
    return args;
}

static MsArg *find(GArray *args, const char *name)
{
    for (guint i = 0; i < args->len; i++)
        if (g_str_equal(g_array_index(args, MsArg, i).name, name))
            return &g_array_index(args, MsArg, i);
    return NULL;
}

static gboolean suits(MsArgType type, const MsJson *value)
{
    if (type == MS_ARG_STRING || type == MS_ARG_BOOLEAN)
        return ms_json_type(value) == (type == MS_ARG_STRING ? MS_JSON_STRING : MS_JSON_BOOLEAN);
    g_autofree char *text = ms_json_print(value, MS_JSON_CANONICAL);
    return ms_json_type(value) == MS_JSON_NUMBER && (type == MS_ARG_NUMBER || !strpbrk(text, ".e"));
}

gboolean ms_args_read(GArray *args, const MsJson *declared, const char *place, GError **error)
{
    ms_json_foreach(source, declared) {
        g_autofree char *at = g_strdup_printf("%s.args[%u]", place, args->len);
        if (args->len == MAX_ARGS)
            return ms_shape_fail(error, at, NULL, "past the limit of %d arguments", MAX_ARGS);
        if (!ms_shape_check(source, at, arg_fields, error))
            return FALSE;
        const char *name = ms_json_get_string(source, "name");
        if (!ms_is_name(name) || find(args, name))
            return ms_shape_fail(error, at, "name", "must be new, and of letters, digits, - and _");

        const MsJson *fallback = ms_json_get(source, "default");
        gboolean has_default = ms_json_type(fallback) > MS_JSON_NULL;
        int type = ms_shape_choice(type_names, ms_json_get_string(source, "type"));
        if (type < 0)
            type = ms_json_type(fallback) == MS_JSON_NUMBER    ? MS_ARG_NUMBER
                   : ms_json_type(fallback) == MS_JSON_BOOLEAN ? MS_ARG_BOOLEAN
                                                               : MS_ARG_STRING;
        if (has_default && !suits(type, fallback))
            return ms_shape_fail(error, at, "default", "must be of type %s", type_names[type]);
        const MsJson *example = ms_shape_given(ms_json_get(source, "example"));
        if (example && !suits(type, example))
            return ms_shape_fail(error, at, "example", "must be of type %s", type_names[type]);

        MsArg arg = {
            .name = g_strdup(name),
            .type = type,
            .fallback = has_default ? fallback : NULL,
            .help = ms_json_get_string(source, "help"),
            .example = example,
            .pattern = ms_shape_given(ms_json_get(source, "pattern")),
            .required = !has_default && ms_json_get_boolean(source, "required"),
        };
        g_array_append_val(args, arg);
        if (!ms_pattern_check(arg.pattern, at, error))
            return FALSE;
    }
    return TRUE;
}

static MsArg *use(GArray *args, const char *name)
{
    if (!find(args, name) && args->len < MAX_ARGS)
        g_array_append_vals(args, &(MsArg){.name = g_strdup(name)}, 1);
    return find(args, name);
}

static gboolean comes_from_pattern(GArray *args, const char *name)
{
    for (guint i = 0; i < args->len; i++)
        if (ms_pattern_has_group(g_array_index(args, MsArg, i).pattern, name))
            return !find(args, name);
    return FALSE;
}

/* A write must not go out with a hole in it, so a template that is `needed` has no optional part.
 */
static void use_variables(MsPluginCommand *command, const char *template, gboolean needed)
{
    g_auto(GStrv) names = ms_template_names(template);
    for (char **name = names; *name; name++) {
        MsArg *arg = comes_from_pattern(command->args, *name) ? NULL : use(command->args, *name);
        if (arg && needed && command->writes && !arg->fallback)
            arg->required = TRUE;
    }
}

static void use_script_arguments(MsPluginCommand *command, const char *script)
{
    for (const char *at = script; at && (at = strstr(at, "args.")); at++) {
        const char *start = at + strlen("args.");
        g_autofree char *name = g_strndup(start, strspn(start, G_CSET_a_2_z G_CSET_A_2_Z "_"));
        if (!g_strv_contains(first_names, name) || find(command->args, name))
            continue;
        MsArg *arg = use(command->args, name);
        if (arg) {
            arg->required = command->writes;
            arg->mirrors_first = !command->writes;
        }
    }
}

void ms_args_infer(MsPluginCommand *command)
{
    gboolean declares = command->declares_args;
    for (char **url = command->urls; *url; url++)
        use_variables(command, *url, !url[1]);
    for (guint i = 0; i < command->actions->len; i++) {
        const MsAction *action = &g_array_index(command->actions, MsAction, i);
        if (action->kind == MS_ACTION_TYPE)
            use_variables(command, action->text, TRUE);
        else if (action->kind == MS_ACTION_JS && !declares)
            use_script_arguments(command, action->text);
    }
    if (!declares)
        use_script_arguments(command, command->extract_js);
}

MsJson *ms_args_complete(const MsPluginCommand *command, const MsJson *given, GError **error)
{
    g_autoptr(MsJson) values = ms_json_new_object();
    for (guint i = 0; i < command->args->len; i++) {
        const MsArg *arg = &g_array_index(command->args, MsArg, i);
        const MsJson *value = ms_json_get(given, arg->name);
        if (!value)
            value = arg->mirrors_first ? ms_json_first(values) : arg->fallback;
        if (value)
            ms_json_set(values, arg->name, ms_json_copy(value));
        else if (arg->type == MS_ARG_BOOLEAN)
            ms_json_set(values, arg->name, ms_json_build("false"));
        if (command->writes && arg->required && !ms_shape_given(value)) {
            ms_error_set(error, MS_ERROR_USAGE, "usage", "%s is empty; nothing was sent",
                         arg->name);
            return NULL;
        }
        if (value && arg->pattern && !ms_pattern_apply(arg, values, error))
            return NULL;
    }
    return g_steal_pointer(&values);
}
