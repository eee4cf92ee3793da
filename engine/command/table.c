#include "command/command.h"

#include "command/program.h"
#include "command/render.h"

const MsParam ms_common_params[] = {
    {"json", MS_PARAM_FLAG, NULL, "Print the result, or the error, as JSON", .excludes = "format"},
    {"format", MS_PARAM_TEXT, "FORMAT", "Print the result in this format",
     .choices = ms_format_names, .excludes = "format"},
    {"help", MS_PARAM_FLAG, NULL, "Show the help", .letter = 'h'},
    {0},
};

static int compare_ranks(const void *a, const void *b)
{
    return (*(const MsFamily *const *)a)->rank - (*(const MsFamily *const *)b)->rank;
}

const MsFamily *const *ms_families(void)
{
    const MsFamily **families = ms_program.families;
    static gsize sorted;
    if (g_once_init_enter(&sorted)) {
        gsize count = 0;
        while (families[count])
            count++;
        qsort(families, count, sizeof families[0], compare_ranks);
        g_once_init_leave(&sorted, TRUE);
    }
    return families;
}

const MsCommand *const *ms_commands(void)
{
    static gpointer commands;
    if (g_once_init_enter(&commands)) {
        GPtrArray *all = g_ptr_array_new();
        for (const MsFamily *const *family = ms_families(); *family; family++)
            for (const MsCommand *command = (*family)->commands; command->path; command++)
                g_ptr_array_add(all, (gpointer)command);
        g_ptr_array_add(all, NULL);
        g_once_init_leave(&commands, g_ptr_array_free(all, FALSE));
    }
    return commands;
}

const MsCommand *ms_command_find(const char *path)
{
    const MsCommand *const *command = ms_commands();
    while (*command && !g_str_equal((*command)->path, path))
        command++;
    return *command;
}

GStrv ms_command_next_words(const char *path)
{
    g_autofree char *prefix = g_strconcat(path, *path ? " " : "", NULL);
    GPtrArray *words = g_ptr_array_new();
    for (const MsCommand *const *command = ms_commands(); *command; command++) {
        if ((*command)->hidden || !g_str_has_prefix((*command)->path, prefix))
            continue;
        const char *rest = (*command)->path + strlen(prefix);
        g_autofree char *word = g_strndup(rest, strcspn(rest, " "));
        if (!g_ptr_array_find_with_equal_func(words, word, g_str_equal, NULL))
            g_ptr_array_add(words, g_steal_pointer(&word));
    }
    g_ptr_array_add(words, NULL);
    return (GStrv)g_ptr_array_free(words, FALSE);
}

static void add_group(GPtrArray *params, const MsParam *group)
{
    for (; group && group->name; group++)
        g_ptr_array_add(params, (gpointer)group);
}

GPtrArray *ms_command_params(const MsCommand *command, gboolean common)
{
    GPtrArray *params = g_ptr_array_new();
    for (int i = 0; i < MS_PARAM_GROUPS; i++)
        add_group(params, command->params[i]);
    if (common)
        add_group(params, ms_common_params);
    return params;
}

gboolean ms_command_takes(const MsCommand *command, const char *option)
{
    for (int i = 0; i < MS_PARAM_GROUPS; i++)
        for (const MsParam *param = command->params[i]; param && param->name; param++)
            if (g_str_equal(param->name, option) &&
                !(param->flags & (MS_PARAM_OF_PLUGIN | MS_PARAM_POSITIONAL)))
                return TRUE;
    return FALSE;
}
