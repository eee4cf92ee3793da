#include "command/mcp/tools.h"

static const MsParam site_params[] = {
    {"site", MS_PARAM_DOMAIN, NULL, "Its domain", MS_PARAM_REQUIRED},
    {"command", MS_PARAM_TEXT, NULL, "From site_commands", MS_PARAM_REQUIRED},
    {"args", MS_PARAM_TEXT, NULL, "The command's arguments, by name", MS_PARAM_OF_PLUGIN},
    {"limit", MS_PARAM_COUNT, NULL, "Return at most N items"},
    {"dry-run", MS_PARAM_FLAG, NULL, "Show what would be sent, and send nothing"},
    {0},
};

static const MsParam session_param = {"session", MS_PARAM_TEXT, NULL,
                                      "Make up a unique name, and give it to each step",
                                      MS_PARAM_REQUIRED};

static const MsCommand site_tools[] = {
    {
        .path = "site commands",
        .summary = "List a site's commands and their arguments",
        .params = {site_params},
        .for_agents = MS_FOR_AGENTS("site"),
    },
    {
        .path = "site read",
        .summary = "Run a site's command that reads, and get its items as JSON",
        .params = {site_params},
        .for_agents = MS_FOR_AGENTS("site", "command", "args", "limit"),
    },
    {
        .path = "site write",
        .summary = "Run a site's command that posts or acts in the person's name",
        .params = {site_params},
        .effect = MS_EFFECT_CHANGES,
        .for_agents = MS_FOR_AGENTS("site", "command", "args", "dry-run"),
    },
};

static GPtrArray *list_tools(void)
{
    GPtrArray *tools = g_ptr_array_new();
    for (gsize i = 0; i < G_N_ELEMENTS(site_tools); i++)
        g_ptr_array_add(tools, (gpointer)&site_tools[i]);
    for (const MsCommand *const *command = ms_commands(); *command; command++)
        if ((*command)->for_agents)
            g_ptr_array_add(tools, (gpointer)*command);
    return tools;
}

static char *name_of(const MsCommand *tool)
{
    return g_strdelimit(g_strdup(tool->path), " ", '_');
}

const MsCommand *ms_tool_find(const char *name)
{
    g_autoptr(GPtrArray) tools = list_tools();
    for (guint i = 0; i < tools->len; i++) {
        g_autofree char *own = name_of(tools->pdata[i]);
        if (g_str_equal(own, name))
            return tools->pdata[i];
    }
    return NULL;
}

gboolean ms_tool_is_step(const MsCommand *tool)
{
    return ms_command_takes(tool, session_param.name);
}

static const char *type_of(const MsParam *param)
{
    if (param->flags & MS_PARAM_OF_PLUGIN)
        return "object";
    switch (param->type) {
    case MS_PARAM_FLAG:
        return "boolean";
    case MS_PARAM_COUNT:
    case MS_PARAM_INTEGER:
        return "integer";
    case MS_PARAM_NUMBER:
        return "number";
    default:
        return "string";
    }
}

/* An agent reads the whole list, so it stays under 8 KB. No help is given twice. The stateless form
 * makes room for the session by leaving out the help of flags, and hints that are the default. */
typedef struct {
    gboolean stateless;
    GHashTable *told;
} Listing;

static gboolean wants_help(const Listing *listing, const MsParam *param)
{
    return !param->choices && !(listing->stateless && param->type == MS_PARAM_FLAG) &&
           g_hash_table_add(listing->told, (gpointer)param->help);
}

static void add_param(const Listing *listing, MsJson *input, const MsParam *param)
{
    g_autoptr(MsJson) one = ms_json_build("{'type':%s}", type_of(param));
    if (param->choices)
        ms_json_set(one, "enum", ms_json_new_array());
    for (const char *const *choice = param->choices; choice && *choice; choice++)
        ms_json_append(ms_json_get(one, "enum"), ms_json_new_string(*choice));

    MsJson *schema = param->flags & MS_PARAM_REPEATED
                         ? ms_json_build("{'type':'array','items':%p}", one)
                         : g_steal_pointer(&one);
    if (wants_help(listing, param))
        ms_json_set(schema, "description", ms_json_new_string(param->help));
    ms_json_set(ms_json_get(input, "properties"), param->name, schema);
    if (param->flags & MS_PARAM_REQUIRED)
        ms_json_append(ms_json_get(input, "required"), ms_json_new_string(param->name));
}

static MsJson *describe_input(const Listing *listing, const MsCommand *tool)
{
    MsJson *input = ms_json_build("{'type':'object','properties':{},'required':[]}");
    g_autoptr(GPtrArray) params = ms_command_params(tool, FALSE);
    for (guint i = 0; i < params->len; i++) {
        const MsParam *param = params->pdata[i];
        if (g_strv_contains(tool->for_agents, param->name))
            add_param(listing, input, param);
    }
    if (listing->stateless && ms_tool_is_step(tool))
        add_param(listing, input, &session_param);
    if (!ms_json_first(ms_json_get(input, "required")))
        ms_json_free(ms_json_take(input, "required"));
    return input;
}

static MsJson *describe_tool(const Listing *listing, const MsCommand *tool)
{
    g_autofree char *name = name_of(tool);
    MsJson *entry = ms_json_build("{'name':%s,'description':%s}", name, tool->summary);
    ms_json_set(entry, "inputSchema", describe_input(listing, tool));
    if (tool->effect == MS_EFFECT_READS)
        ms_json_set(entry, "annotations", ms_json_build("{'readOnlyHint':true}"));
    else if (!listing->stateless)
        ms_json_set(entry, "annotations", ms_json_build("{'destructiveHint':true}"));
    return entry;
}

MsJson *ms_tools_describe(gboolean stateless)
{
    MsJson *list = ms_json_new_array();
    g_autoptr(GPtrArray) tools = list_tools();
    g_autoptr(GHashTable) told = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < tools->len; i++)
        ms_json_append(list, describe_tool(&(Listing){stateless, told}, tools->pdata[i]));
    return list;
}
