#include "plugin/command.h"

#include "plugin/action.h"
#include "plugin/args.h"
#include "plugin/origin.h"
#include "plugin/result.h"
#include "plugin/shape.h"

#define DEFAULT_WAIT_SECONDS 10
#define MAX_ANCESTORS 16
#define REFERENCE "$ref:"
#define CHOICES(...) .choices = ((const char *const[]){__VA_ARGS__, NULL})

static const MsField command_fields[] = {
    {"extends", MS_FIELD_TEXT},
    {"description", MS_FIELD_TEXT},
    {"args", MS_FIELD_LIST},
    {"url", MS_FIELD_CHOICES},
    {"mode", MS_FIELD_TEXT, CHOICES("page", "fetch")},
    {"login", MS_FIELD_BOOLEAN},
    {"wait", MS_FIELD_LOCATOR},
    {"wait_timeout", MS_FIELD_AMOUNT},
    {"empty", MS_FIELD_LOCATOR},
    {"missing", MS_FIELD_LOCATOR},
    {"extract_js", MS_FIELD_SCRIPT},
    {"shape", MS_FIELD_OBJECT},
    {"paging", MS_FIELD_OBJECT},
    {"intent", MS_FIELD_TEXT, CHOICES("read", "write")},
    {"actions", MS_FIELD_LIST},
    {"input_method", MS_FIELD_TEXT, CHOICES("insert", "paste")},
    {"dialogs", MS_FIELD_TEXT, CHOICES("dismiss", "accept")},
    {"evidence", MS_FIELD_OBJECT},
    {0},
};

static const MsField paging_fields[] = {
    {"next", MS_FIELD_LOCATOR},   {"param", MS_FIELD_TEXT},
    {"first", MS_FIELD_WHOLE},    {"step", MS_FIELD_WHOLE},
    {"scroll", MS_FIELD_LOCATOR}, {"until", MS_FIELD_LOCATOR},
    {"at_least", MS_FIELD_WHOLE}, {0},
};

/* A command's own source, then that of the command it extends, and so on. */
typedef struct {
    const MsJson *sources[MAX_ANCESTORS + 1];
} Lineage;

static gboolean trace_lineage(Lineage *lineage, const MsJson *source, GHashTable *sources,
                              const char *place, GError **error)
{
    for (guint i = 0; i < MAX_ANCESTORS; i++) {
        lineage->sources[i] = source;
        const char *parent = ms_json_get_string(source, "extends");
        if (!parent)
            return TRUE;
        source = g_hash_table_lookup(sources, parent);
        if (!source)
            return ms_shape_fail(error, place, "extends", "%s is a missing command", parent);
    }
    return ms_shape_fail(error, place, "extends", "is circular, or past the limit of %d steps",
                         MAX_ANCESTORS);
}

/* A null takes back what an ancestor gave. */
static const MsJson *field(const Lineage *lineage, const char *name)
{
    for (const MsJson *const *source = lineage->sources; *source; source++)
        if (ms_json_get(*source, name))
            return ms_shape_given(ms_json_get(*source, name));
    return NULL;
}

static gboolean field_is(const Lineage *lineage, const char *name, const char *value)
{
    return g_strcmp0(ms_json_string(field(lineage, name)), value) == 0;
}

static MsDisplay read_display(const Lineage *lineage, GHashTable *displays)
{
    const MsJson *display = NULL;
    for (const MsJson *const *source = lineage->sources; *source && !display; source++)
        display = g_hash_table_lookup(displays, ms_json_key(*source));
    return (MsDisplay){ms_json_get_string(display, "template"),
                       ms_json_get_string(display, "indent"),
                       g_strcmp0(ms_json_get_string(display, "format"), "table") == 0};
}

static gboolean read_paging(MsPluginCommand *command, const MsJson *source, const char *place,
                            GError **error)
{
    if (!source)
        return TRUE;
    g_autofree char *at = g_strconcat(place, ".paging", NULL);
    if (!ms_shape_check(source, at, paging_fields, error))
        return FALSE;
    MsPaging *paging = &command->paging;
    *paging = (MsPaging){
        .next = ms_shape_given(ms_json_get(source, "next")),
        .param = ms_json_get_string(source, "param"),
        .first = (gint64)ms_json_get_number(source, "first", 1),
        .step = (gint64)ms_json_get_number(source, "step", 1),
        .scroll = ms_shape_given(ms_json_get(source, "scroll")),
        .until = ms_shape_given(ms_json_get(source, "until")),
        .at_least = (guint)ms_json_get_number(source, "at_least", 0),
    };
    if (!!paging->next + !!paging->param + !!paging->scroll != 1)
        return ms_shape_fail(error, at, NULL, "needs exactly one of next, param and scroll");
    return !command->writes || ms_shape_fail(error, at, NULL, "is not for a write");
}

static gboolean check_url(const MsPlugin *plugin, const MsPluginCommand *command, const char *place,
                          GError **error)
{
    g_autofree char *at = g_strconcat(place, ".url", NULL);
    for (char **url = command->urls; *url; url++)
        if (!ms_plugin_check_template(plugin, *url, at, error))
            return FALSE;
    if (command->fetches && (ms_plugin_command_acts(command) || command->paging.scroll))
        return ms_shape_fail(error, place, "mode", "a fetched page cannot be acted on or scrolled");
    return *command->urls || ms_shape_fail(error, at, NULL, "is required");
}

/* An empty URL stands for base_url. */
static GStrv read_urls(const Lineage *lineage)
{
    const MsJson *const *source = lineage->sources;
    while (source[1] && !ms_json_get(*source, "url"))
        source++;
    return ms_shape_texts(ms_json_get(*source, "url"));
}

static gboolean read_command(MsPlugin *plugin, const Lineage *lineage, GHashTable *displays,
                             const char *place, GError **error)
{
    MsPluginCommand *command = g_new0(MsPluginCommand, 1);
    double wait_timeout = ms_json_number(field(lineage, "wait_timeout"), 0);
    *command = (MsPluginCommand){
        .name = ms_json_key(lineage->sources[0]),
        .description = ms_json_string(field(lineage, "description")),
        .args = ms_args_new(),
        .declares_args = ms_json_first(field(lineage, "args")) != NULL,
        .urls = read_urls(lineage),
        .fetches = field_is(lineage, "mode", "fetch"),
        .needs_login = ms_json_is_true(field(lineage, "login")),
        .wait = field(lineage, "wait"),
        .empty = field(lineage, "empty"),
        .missing = field(lineage, "missing"),
        .wait_timeout = wait_timeout > 0 ? wait_timeout : DEFAULT_WAIT_SECONDS,
        .extract_js = ms_shape_script(field(lineage, "extract_js")),
        .shape = field(lineage, "shape"),
        .writes = field_is(lineage, "intent", "write"),
        .actions = ms_actions_new(),
        .pastes = field_is(lineage, "input_method", "paste"),
        .accepts_dialogs = field_is(lineage, "dialogs", "accept"),
        .evidence = field(lineage, "evidence"),
        .display = read_display(lineage, displays),
    };
    g_ptr_array_add(plugin->commands, command);
    return ms_actions_read(command, field(lineage, "actions"), place, error) &&
           read_paging(command, field(lineage, "paging"), place, error) &&
           check_url(plugin, command, place, error) &&
           ms_result_check_shape(command->shape, place, error) &&
           ms_args_read(command->args, field(lineage, "args"), place, error);
}

void ms_plugin_command_free(MsPluginCommand *command)
{
    g_strfreev(command->urls);
    g_free(command->extract_js);
    g_array_unref(command->args);
    g_array_unref(command->actions);
    g_free(command);
}

static gboolean resolve_reference(MsPluginCommand *command, GHashTable *by_name, GError **error)
{
    g_autofree char *place = g_strconcat("commands.", command->name, NULL);
    const char *script = command->extract_js;
    for (guint steps = 0; script && g_str_has_prefix(script, REFERENCE); steps++) {
        const char *name = script + strlen(REFERENCE);
        const MsPluginCommand *target = g_hash_table_lookup(by_name, name);
        if (!target || !target->extract_js)
            return ms_shape_fail(error, place, "extract_js", "$ref:%s names %s", name,
                                 target ? "a command with no extract_js" : "a missing command");
        if (steps >= g_hash_table_size(by_name))
            return ms_shape_fail(error, place, "extract_js", "$ref:%s is circular", name);
        script = target->extract_js;
    }
    if (script != command->extract_js) {
        g_free(command->extract_js);
        command->extract_js = g_strdup(script);
    }
    return TRUE;
}

static gboolean link_commands(GPtrArray *commands, GError **error)
{
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < commands->len; i++) {
        MsPluginCommand *command = commands->pdata[i];
        g_hash_table_insert(by_name, (gpointer)command->name, command);
    }
    for (guint i = 0; i < commands->len; i++) {
        if (!resolve_reference(commands->pdata[i], by_name, error))
            return FALSE;
        ms_args_infer(commands->pdata[i]);
    }
    return TRUE;
}

static GHashTable *members_by_name(const MsJson *object)
{
    GHashTable *members = g_hash_table_new(g_str_hash, g_str_equal);
    ms_json_foreach(member, object)
        g_hash_table_insert(members, (gpointer)ms_json_key(member), member);
    return members;
}

static gboolean check_sources(const MsJson *commands, GError **error)
{
    ms_json_foreach(source, commands) {
        g_autofree char *place = g_strconcat("commands.", ms_json_key(source), NULL);
        if (!ms_is_name(ms_json_key(source)))
            return ms_shape_fail(error, place, NULL, "a name takes letters, digits, - and _");
        if (!ms_shape_check(source, place, command_fields, error))
            return FALSE;
    }
    return ms_json_first(commands) ||
           ms_shape_fail(error, "commands", NULL, "must hold at least one command");
}

static int compare_commands(gconstpointer a, gconstpointer b)
{
    return strcmp((*(MsPluginCommand *const *)a)->name, (*(MsPluginCommand *const *)b)->name);
}

gboolean ms_plugin_read_commands(MsPlugin *plugin, GError **error)
{
    const MsJson *commands = ms_json_get(plugin->document, "commands");
    if (!check_sources(commands, error))
        return FALSE;
    g_autoptr(GHashTable) sources = members_by_name(commands);
    g_autoptr(GHashTable) displays = members_by_name(ms_json_get(plugin->document, "display"));
    ms_json_foreach(source, commands) {
        g_autofree char *place = g_strconcat("commands.", ms_json_key(source), NULL);
        Lineage lineage = {0};
        if (!trace_lineage(&lineage, source, sources, place, error) ||
            !read_command(plugin, &lineage, displays, place, error))
            return FALSE;
    }
    /* The order of keys carries no meaning. */
    g_ptr_array_sort(plugin->commands, compare_commands);
    return link_commands(plugin->commands, error);
}

gboolean ms_plugin_command_acts(const MsPluginCommand *command)
{
    return command->writes || command->actions->len > 0;
}
